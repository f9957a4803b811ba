"""Bytes become text here."""

import gzip
from pathlib import Path
from typing import IO

from graphbench.errors import GraphbenchError


def open_bytes(path: Path) -> IO[bytes] | gzip.GzipFile:
    return gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb")


def read_text(path: Path, encoding: str | None) -> tuple[str, str]:
    """The file's text, and the remark that names its encoding."""
    with open_bytes(path) as stream:
        content = stream.read()
    if not content:
        raise GraphbenchError(f"{path} is empty: it has no rows.")
    if encoding is None:
        from bs4.dammit import UnicodeDammit

        # Statistical detectors misjudge short lists of names, so the candidates are fixed.
        found = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
        text, encoding = found.unicode_markup or "", found.original_encoding or ""
        guessed = not encoding.startswith(("utf-", "windows-1252"))
        if guessed or found.contains_replacement_characters or "\0" in text:
            raise GraphbenchError(
                f"{path} is not text in UTF-8, Windows-1252 or UTF-16 with a byte-order mark. "
                "Set data.encoding (such as utf-16-le or shift-jis), or data.format if it is not "
                "a text file."
            )
    else:
        try:
            text = content.decode(encoding).removeprefix("\ufeff")
        except UnicodeError as error:
            raise GraphbenchError(
                f"{path} is not {encoding} text. Correct data.encoding, or leave it out."
            ) from error
    return text, f"{encoding} text"
