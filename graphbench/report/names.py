"""Options, settings and metrics as a paper writes them. A name not listed here stays as it is."""

import re

from graphbench.report.results import Flat, shown
from graphbench.report.scales import ERRORS

OPTIONS = {
    "pretrain": {
        **{name: name.upper() for name in ("bgrl", "ddgk", "dgi", "egi", "gmi", "gvae", "mvc")},
        "contextpred": "ContextPred",
        "graphmae": "GraphMAE",
        "maskgnn": "MaskGNN",
        "none": "No pre-training",
        "structural": "Structural",
        "supervised": "Supervised",
    },
    "encoder": {
        **{name: name.upper() for name in ("gat", "gcn", "gin", "wl")},
        "cheb": "ChebNet",
        "dgl": "DGL layer",
        "identity": "no encoder",
        "sage": "GraphSAGE",
    },
    "transfer": {
        "blend": "blended",
        "direct": "frozen",
        "joint-finetune": "jointly fine-tuned",
        "post-finetune": "fine-tuned",
        "self-train": "self-trained",
    },
    "probe": {"knn": "k-NN", "mlp": "MLP", "svm": "SVM"},
    "task": {
        "cluster": "node clustering",
        "equivalence": "structural equivalence",
        "graph": "graph prediction",
        "influence": "influence maximisation",
        "link": "link prediction",
        "node": "node prediction",
        "node-clustering": "clustering coefficients",
        "graph-clustering": "graphs' clustering coefficients",
        "relation": "relation prediction",
        "shortest-path": "shortest paths",
    },
}
PHRASES = {"source": "from {}", "features": "{} features", "probe": "{} probe"}
STAGES = {"pretrain": "pre-training", "transfer": "transfer", "probe": "probe"}
ROLES = {
    "features": "Features only",
    "majority": "Majority class",
    "mean": "Mean label",
    "pagerank": "PageRank",
    "scratch": "From scratch",
}
METRICS = {
    **{name: name.upper() for name in ("ap", "ari", "auroc", "mae", "mrr", "nmi", "rmse")},
    "balanced_micro_f1": "balanced micro-F1",
    "macro_f1": "macro-F1",
    "micro_f1": "micro-F1",
    "r2": "R²",
}
# The words in the names of published graphs that do not simply start with a capital.
SPELLINGS = {
    word.lower(): word
    for word in re.findall(
        r"\w+",
        "ACMv9 BBBP BlogCatalog BZR CiteSeer COLLAB COX2 CS DBLP DBLPv7 DD DE ENGB ENZYMES ES ESOL "
        "FR HIV IMDB MR MUTAG NCI1 OTC PPI PROTEINS PTBR PTC RU USA YAGO",
    )
}


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def role_name(role: str) -> str:
    return ROLES.get(role, capitalised(role))


def metric_name(metric: str, unit: bool = False) -> str:
    return METRICS.get(metric, metric) + (" (%)" if unit and metric not in ERRORS else "")


def key_name(key: str) -> str:
    if key == "pretrain":
        return "objective"
    group, _, rest = key.partition(".")
    return f"{STAGES.get(group, '')} {re.sub('[._]', ' ', rest)}".strip() if rest else key


def value_name(settings: Flat, key: str) -> str:
    """The value alone."""
    text = shown(settings, key)
    if tuned := re.fullmatch(r"tuned\((.*)\)", text):
        names = [value_name(settings | {key: each}, key) for each in tuned[1].split(",")]
        return "tuned" if "." in key else f"tuned ({', '.join(names)})"
    if key in ("source", "target", "data") and settings["data"] != "file":
        return re.sub(r"\w+", lambda word: SPELLINGS.get(word[0], capitalised(word[0])), text)
    if key == "metric":
        return metric_name(text)
    if settings.get(key, "") is None:
        return "all" if key == "task.shots" else "unset"
    return OPTIONS.get(key, {}).get(text, text)


def phrase(settings: Flat, key: str) -> str:
    """The value, with the setting's name where it would not be understood without."""
    value = value_name(settings, key)
    if key == "task.shots":
        return {"all": "all labels", "1": "1 shot"}.get(value, f"{value} shots")
    if key == "task.evaluate_on":
        return f"{value} scores"
    if key in (*OPTIONS, *PHRASES, "data", "target", "metric"):
        return PHRASES.get(key, "{}").format(value)
    return f"{key_name(key)} {value}"


def listed(names: list[str], most: int = 6) -> str:
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} more"]
    comma = "; " if any("," in name for name in names) else ", "
    return " and ".join(filter(None, [comma.join(names[:-1]), *names[-1:]]))
