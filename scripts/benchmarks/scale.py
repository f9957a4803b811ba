"""From a CSV with string ids and a hub to embeddings.parquet, EGI pre-training included."""

import tempfile
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

import graphbench
from benchmarks.graphs import communities, power_law_edges, write_edges
from benchmarks.measure import command, forked
from graphbench.report.table import Table


def end_to_end(arguments: Namespace) -> Table:
    rows, first = [], None
    for nodes in (100_000, 1_000_000, *[5_000_000] * arguments.huge):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "edges.csv")
            # In a process of its own, since a child's peak memory starts from its parent's.
            forked(
                lambda n=nodes, p=path: (0, write_edges(p, power_law_edges(n, 10 * n, hub=n // 10)))
            )
            found = command(Path(folder), "embed", "data=file", "data.target=edges.csv")
        first = first or found
        growth = f"{found.seconds / first.seconds:.1f}x, {found.megabytes / first.megabytes:.1f}x"
        rows.append(
            [
                f"{nodes:,}",
                f"{10 * nodes:,}",
                found.result or f"{found.seconds:.0f} s",
                f"{found.megabytes / 1024:.2f} GB",
                growth,
            ]
        )
    return Table("graphbench embed", ["nodes", "edges", "time", "peak memory", "growth"], rows, 0)


def sampled_against_full() -> Table:
    network, rows = communities(20_000, 200_000), []
    frozen = "pretrain.sampling", "task.split=public", "encoder=gcn"
    tuned = "transfer.sampling", "pretrain=none", "transfer=post-finetune"
    brief = "transfer.epochs=60", "transfer.encoder_lr=[1.0]"
    cases = {
        "EGI, frozen": frozen,
        "DGI, frozen": (*frozen, "pretrain=dgi", "pretrain.lr=0.001"),
        "supervised GIN": (*tuned, *brief, "task.split=public"),
        "links, AUROC": (*tuned, *brief, "task=link"),
    }

    def score(*overrides: str) -> str:
        found = graphbench.evaluate(
            network, "features=attributes", *overrides, seeds=8, controls=False
        )
        lead = 100 * found.value[found.metric == found.metric.iloc[0]]
        return f"{lead.mean():.1f} ± {lead.std():.1f}"

    for name, (key, *overrides) in cases.items():
        rows.append([name, *(score(*overrides, f"{key}={mode}") for mode in ("never", "always"))])
    return Table("Scores on 20,000 nodes, where both fit", ["", "full graph", "sampled"], rows)


def run(arguments: Namespace) -> Iterator[Table]:
    if arguments.only in "end to end":
        yield end_to_end(arguments)
    if arguments.only in "sampled against full":
        yield sampled_against_full()
