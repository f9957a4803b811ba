"""How accurate `predict` is with no options, and how often its interval holds the true score."""

from argparse import Namespace
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
from sklearn.metrics import roc_auc_score

import graphbench
from benchmarks.graphs import write_labelled
from benchmarks.measure import command, forked
from graphbench.data import Labels, Network
from graphbench.data.network import UNLABELLED
from graphbench.experiment.prediction.folds import subset
from graphbench.experiment.prediction.scoring import Scoring
from graphbench.report.quality import TITLES, Quality
from graphbench.report.table import Table
from graphbench.training.parallel import cores, parallel_map, usable_cores
from tests.mules import by_hand, payments, trees_on

MONTHS = 10
QUICK = ("controls=false", "workers=1")


def month(seed: int) -> Network:
    edges, nodes, truth, _ = payments(seed)
    return graphbench.load(edges, labels=truth, attributes=nodes.set_index("account"))


def accuracy_on_payments(seed: int, folder: Path) -> list[float]:
    edges, nodes, truth, given = payments(seed)
    rival, saved, found = trees_on(by_hand(edges, nodes), given), folder / f"{seed}.pt", []
    months = [
        (edges, nodes, truth.drop(given.index), {"labels": given, "save": saved}),
        (*payments(seed + MONTHS)[:3], {"model": saved}),
    ]
    for edges, nodes, truth, how in months:
        frame = graphbench.predict(edges, attributes=nodes.set_index("account"), **how)
        theirs = rival.predict_proba(by_hand(edges, nodes).loc[truth.index])[:, 1]
        for scores in (frame.set_index("node").p_mule[truth.index], theirs):
            found.append(100 * roc_auc_score(truth == "mule", scores))
    return found


def one_draw(network: Network, count: int, shuffle: bool, draw: int) -> dict[str, bool]:
    """Whether each interval held the score on the other items, and whether it claimed anything."""
    rng, labels = np.random.default_rng(draw), network.labels
    assert labels is not None
    if shuffle:
        labels = subset(labels, torch.from_numpy(rng.permutation(len(labels.values))))
    rest = labels.labelled[rng.permutation(len(labels.labelled))[count:]]
    hidden = UNLABELLED if labels.kind == "classes" else torch.nan
    given = replace(labels, values=labels.values.index_fill(0, rest, hidden))
    frame = graphbench.predict(replace(network, labels=given), *QUICK)
    if "rank" in frame or not frame.attrs["quality"]:  # the draw had too few of the rare class
        return {}
    columns = frame[["prediction"]] if labels.kind == "numbers" else frame.filter(regex="^p_")
    truth: Labels = subset(labels, rest)
    metrics = Scoring(truth, rest.numpy(), 0).metrics
    held = {
        each["metric"]: each["low"]
        <= metric(columns.to_numpy()[rest], truth.values.numpy())
        <= each["high"]
        for each in frame.attrs["quality"]
        if (metric := metrics.get(each["metric"]))
    }
    return held | {"nothing": any("NOTHING" in note for note in frame.attrs["notes"])}


CASES: dict[str, tuple[Callable[[], Network], int, bool]] = {
    "payments, 80 labels": (partial(month, 0), 80, False),
    "usa, 40 labels": (partial(graphbench.load, "usa"), 40, False),
    "usa, 400 labels": (partial(graphbench.load, "usa"), 400, False),
    "hindex, 200 labels": (partial(graphbench.load, "hindex"), 200, False),
    "chameleon-traffic, 100 labels": (partial(graphbench.load, "chameleon-traffic"), 100, False),
    "usa, 100 shuffled labels": (partial(graphbench.load, "usa"), 100, True),
    "hindex, 100 shuffled labels": (partial(graphbench.load, "hindex"), 100, True),
}


def at_scale() -> Table:
    files = "data.target=edges.csv", "data.attributes=nodes.csv", "data.labels=labels.csv"
    rows = []
    for nodes in (100_000, 1_000_000):
        with TemporaryDirectory() as folder:
            forked(lambda n=nodes: (0, write_labelled(Path(folder), n)))
            found = command(Path(folder), "predict", "data=file", *files)
        cost = found.result or f"{found.seconds:.0f} s", f"{found.megabytes / 1024:.1f} GB"
        rows.append([f"{nodes:,}", f"{10 * nodes:,}", *cost])
    return Table("graphbench predict", ["nodes", "edges", "time", "peak memory"], rows, 0)


def run(arguments: Namespace) -> Iterator[Table]:
    if arguments.only in "scale":
        yield at_scale()
    if arguments.only in "accuracy":
        with TemporaryDirectory() as folder:
            found = [accuracy_on_payments(seed, Path(folder)) for seed in range(MONTHS)]
        means = [f"{each:.1f}" for each in np.mean(found, axis=0)]
        rows = [["the same month", *means[:2]], ["the next month", *means[2:]]]
        yield Table(f"AUROC on {MONTHS} months of payments", ["", "predict", "by hand"], rows)
        rows = []
        for name in ("bitcoin-otc", "chameleon-traffic", "hindex", "ppi"):
            scores = [
                Quality(**s) for s in graphbench.predict(name, "controls=false").attrs["quality"]
            ]
            rows += [[name, s.model, TITLES.get(s.metric, s.metric), s.text()] for s in scores]
        yield Table("Five-fold cross-validation", ["data", "", "metric", "score"], rows, labels=3)

    rows = []
    for name, (load, count, shuffle) in CASES.items():
        if arguments.only in f"coverage {name}":
            with cores(usable_cores(), threads=1):
                draws = parallel_map(
                    partial(one_draw, load(), count, shuffle), range(arguments.draws), name
                )
            by_metric = defaultdict(list)
            for metric, held in (item for draw in draws for item in draw.items()):
                by_metric[metric].append(held)
            nothing = np.mean(by_metric.pop("nothing"))
            shares = [f"{TITLES.get(k, k)} {np.mean(v):.0%}" for k, v in by_metric.items()]
            rows.append([name, ", ".join(shares), f"{nothing:.0%}"])
    header = ["Case", "The interval held", "Nothing was learned"]
    if rows:
        yield Table(f"Of {arguments.draws} draws of the labelled nodes", header, rows, labels=2)
