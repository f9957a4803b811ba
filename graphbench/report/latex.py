"""Any text as LaTeX that prints it, under pdfLaTeX as well as the Unicode engines."""

import re
import unicodedata

GREEK = (
    "alpha",
    "beta",
    "gamma",
    "delta",
    "epsilon",
    "eta",
    "theta",
    "kappa",
    "mu",
    "pi",
    "rho",
    "sigma",
    "tau",
    "phi",
    "omega",
)
ESCAPES = str.maketrans(
    {char: "\\" + char for char in "&%$#_{}"}
    | {"[": "{[}", "]": "{]}", "*": "{*}", "±": r"$\pm$", "†": r"$^\dagger$", "²": "$^2$"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "`": r"\`{}"}
    | {'"': r"\texttt{\char34}"}
    | {unicodedata.lookup(f"GREEK SMALL LETTER {name}"): f"$\\{name}$" for name in GREEK}
    | {"λ": r"$\lambda$"}
    | dict.fromkeys(map(chr, [*range(32), 127]), " ")
)
MINUS = re.compile(r"(?:^|(?<=\{\[\})|(?<=, ))-(?=[\d,.]+(?:$| |\{\]\}))")
# pdfLaTeX stops at a letter that its default fonts lack.
FOREIGN = re.compile(
    r"[^ -~À-ÏÑ-Ýß-ïñ-ýÿĂăĆćČ-ďĚěĞğİŁłŃńŇňŐ-œŘ-śŞ-ťŮ-űŹ-ž°·\u2013\u2014\u2018\u2019“”…]+"
)


def escaped(text: str) -> str:
    text = MINUS.sub("$-$", text.translate(ESCAPES))
    return FOREIGN.sub(_by_engine, re.sub("-(?=-)", "-{}", text))


def _by_engine(letters: re.Match[str]) -> str:
    codes = " ".join(f"U+{ord(letter):04X}" for letter in letters[0])
    return rf"{{\ifdefined\Umathchar{{}}{letters[0]}\else{{}}{codes}\fi}}"
