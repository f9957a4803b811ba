"""The gap against the official code's recorded time, and DDGK's batches against single pairs."""

import tempfile
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from benchmarks.graphs import power_law_edges, write_edges
from benchmarks.measure import command, timed
from graphbench.config.components import ModelSettings
from graphbench.config.compose import Composer
from graphbench.data.named import read_named
from graphbench.experiment.ranking import gap_recipe
from graphbench.report.table import Table
from graphbench.similarity.ddgk.items import categories, graph_items
from graphbench.training.parallel import cores

OFFICIAL_GAP_SECONDS = 40


def exhaustive_gap() -> list[str]:
    gap = gap_recipe(Composer().settings(["command=gap", "gap.exhaustive=true"]).command["gap"])
    europe, brazil = read_named("europe"), read_named("brazil")
    seconds, found = timed(lambda: gap.between(europe.graph, brazil.graph, 0))
    return [
        f"gap, all {found.pairs:,} Europe-Brazil pairs ({found.gap:.3f})",
        f"{seconds:.2f} s",
        f"{OFFICIAL_GAP_SECONDS / seconds:.0f}x the official code",
    ]


def gap_matrix() -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "graphs").mkdir()
        for index in range(30):
            write_edges(
                Path(folder, f"graphs/g{index}.csv"), power_law_edges(10_000, 12_000 + 3000 * index)
            )
        found = command(Path(folder), "gap", "data=file", "data.target=graphs")
    return [
        "gap, 30 x 30 graphs of 10,000 nodes, whole process",
        f"{found.seconds:.1f} s",
        found.result or "",
    ]


def ddgk() -> list[str]:
    """Single pairs are timed on every 100th pair and scaled up."""
    recipe = (
        ModelSettings.of(Composer().settings(["pretrain=ddgk", "pretrain.steps=600"]))
        .model(7, 0)
        .objective.anchors.recipe
    )
    graph = read_named("mutag").graph
    items = graph_items(graph, categories(graph.attributes))
    sources = recipe.sources(items[::12])
    pairs = [(item, source) for source in sources for item in items]
    batched, _ = timed(lambda: recipe.matrix(items, sources))
    alone, _ = timed(lambda: [recipe.matrix([item], [source]) for item, source in pairs[::100]])
    ratio = alone * len(pairs) / len(pairs[::100]) / batched
    return [
        f"DDGK, {len(pairs):,} MUTAG pairs of 600 steps, one core",
        f"{batched:.1f} s",
        f"{ratio:.0f}x one pair a batch",
    ]


def run(arguments: Namespace) -> Iterator[Table]:
    with cores(workers=1, threads=1):
        rows = [
            case() for case in (exhaustive_gap, gap_matrix, ddgk) if arguments.only in case.__name__
        ]
    yield Table("Comparing graphs", ["case", "time", "ratio"], rows)
