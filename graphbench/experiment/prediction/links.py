"""Suggesting new edges: some are hidden, and a probe learns to find them among the candidates."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import torch
from scipy import sparse

from graphbench.data import Network
from graphbench.errors import GraphbenchError
from graphbench.experiment.prediction.prediction import Prediction, keys_of
from graphbench.experiment.prediction.saved_model import SavedModel
from graphbench.experiment.prediction.scoring import MODEL
from graphbench.randomness import Stream
from graphbench.report.quality import Quality, share_interval
from graphbench.tasks.calibration import Calibrated
from graphbench.tasks.candidates import NEAREST, candidates_in, matrix_of, rank_within
from graphbench.tasks.heads import Head
from graphbench.tasks.kinds import Classes, Examples
from graphbench.tasks.measurement import jackknife
from graphbench.tasks.probes import Probe

HIDDEN = 0.1  # the share of the edges that is learned from, and the share that is tested on
MOST_EXAMPLES, OTHERS_AN_EDGE = 5000, 5
FEWEST_EDGES = 30
NAMES = ("no edge", "edge")


@dataclass(frozen=True)
class Edges:
    """Distinct pairs, with those to be hidden last: the latest, where times are known."""

    ends: np.ndarray
    nodes: int
    directed: bool

    @classmethod
    def of(cls, target: Network) -> "Edges":
        listed, nodes = target.graph.listed_edges, target.graph.num_nodes
        order = torch.randperm(len(listed)).numpy()
        if listed.split_by_time and listed.times is not None:
            order = order[np.nan_to_num(listed.times[order], nan=-np.inf).argsort(kind="stable")]
        ends = listed.ends[:, order].astype(np.int64)
        ends = ends if listed.directed else np.sort(ends, axis=0)
        first_seen = np.unique(ends[0] * nodes + ends[1], return_index=True)[1]
        return cls(ends[:, np.sort(first_seen)], nodes, listed.directed)

    @property
    def matrix(self) -> sparse.csr_array:
        return matrix_of(self.ends, self.nodes, self.directed)

    def cut(self) -> tuple["Edges", "Edges"]:
        shown = round((1 - HIDDEN) * self.ends.shape[1])
        return replace(self, ends=self.ends[:, :shown]), replace(self, ends=self.ends[:, shown:])


def fit_links(target: Network, probe: Probe, seed: int, count: int) -> Prediction:
    """`count` is the most suggestions a node."""
    with Stream(seed, "links"):
        edges = Edges.of(target)
        if edges.ends.shape[1] < FEWEST_EDGES:
            raise GraphbenchError(
                f"task=link needs {FEWEST_EDGES} edges; {target.name} has {edges.ends.shape[1]}."
            )
        earlier, tested = edges.cut()
        head = _head(earlier, probe, target.name)
        scores = _scores(earlier, tested, head, count)
        model = SavedModel("links", NAMES, edges.directed, head)
    latest = "latest" if target.graph.listed_edges.split_by_time else "hidden"
    scored_on = f"The share of {tested.ends.shape[1]:,} {latest} edges that the suggestions find"
    prediction = replace(suggest_links(model, target, count), scores=scores, scored_on=scored_on)
    if scores[0].low <= scores[1].high:
        prediction.notes.append("The model does not clearly beat suggesting the best-linked nodes.")
    return prediction


def suggest_links(model: SavedModel, target: Network, count: int) -> Prediction:
    listed = target.graph.listed_edges
    edges = Edges(listed.ends, target.graph.num_nodes, listed.directed)
    (first, second), scores, ranks = _suggestions(edges, model.head, count)
    keys = keys_of(target, "nodes")
    frame = keys.iloc[first].reset_index(drop=True)
    frame = frame.assign(other=keys.node.array[second], rank=ranks + 1, score=scores)
    frame = frame.sort_values(["score", "rank"], ascending=[False, True], ignore_index=True)
    summary = f"{len(frame):,} suggested edges, at most {count} a node, with the likeliest first."
    return Prediction(frame, model, summary, ["A score orders the pairs, and is no probability."])


def _head(edges: Edges, probe: Probe, name: str) -> Head:
    shown, hidden = edges.cut()
    found = candidates_in(shown.matrix)
    is_edge = hidden.matrix[tuple(found.pairs)] > 0 if len(found.rows) else np.zeros(0, bool)
    true, false = (np.flatnonzero(each) for each in (is_edge, ~is_edge))
    if not len(true) or not len(false):
        raise GraphbenchError(
            f"{name}: no edge joins nodes that are near each other without it, as in a tree, "
            "so there is nothing to learn new edges from."
        )
    true = true[torch.randperm(len(true))[:MOST_EXAMPLES].numpy()]
    false = false[torch.randperm(len(false))[: OTHERS_AN_EDGE * max(len(true), 200)].numpy()]
    chosen = np.concatenate([true, false])
    z, labels = torch.from_numpy(found.rows[chosen]), torch.from_numpy(is_edge[chosen]).long()
    (head,) = probe.fit(z, [Examples(torch.arange(len(z)), labels)], Classes(NAMES))
    return Calibrated.unfitted(head, head(z[:1000]), exclusive=True)


def _suggestions(
    edges: Edges, head: Head, count: int, among: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Pairs, scores and ranks, for every node or for those `among`."""
    found = candidates_in(edges.matrix, max(NEAREST, count))
    asked = slice(None) if among is None else np.isin(found.pairs[0], among)
    pairs, rows = found.pairs[:, asked], found.rows[asked]
    scores = head(torch.from_numpy(rows))[:, 1].numpy() if len(rows) else np.zeros(0)
    ranks = rank_within(pairs[0], scores)
    return pairs[:, ranks < count], scores[ranks < count], ranks[ranks < count]


def _scores(shown: Edges, tested: Edges, head: Head, count: int) -> list[Quality]:
    first, second = tested.matrix.nonzero()
    askers = np.unique(first)
    askers = askers[torch.randperm(len(askers))[:MOST_EXAMPLES].numpy()]
    first, second = (each[np.isin(first, askers)] for each in (first, second))
    suggested = matrix_of(_suggestions(shown, head, count, askers)[0], shown.nodes, True)

    # The control suggests the best-linked nodes that are not neighbours yet.
    known = shown.matrix
    place = pd.Series(known.sum(0)).rank(method="first", ascending=False).to_numpy() - 1
    tails = known[first].tocoo()
    passed = np.bincount(tails.row, place[tails.col] < place[second][tails.row], len(first))
    popular = place[second] - passed - (place[first] < place[second]) < count

    scores = []
    for name, hit in ((MODEL, suggested[first, second] > 0), ("best-linked", popular)):
        (found,) = jackknife(lambda rows, hit=hit: {"": hit[rows].mean()}, first, 1).values()  # type: ignore[misc]
        interval = share_interval(
            found.value, found.variance, found.freedom, min(len(hit), tested.ends.shape[1])
        )
        scores.append(Quality(name, f"recall at {count}", float(found.value), *interval))
    return scores
