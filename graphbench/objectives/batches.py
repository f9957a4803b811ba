"""What one step of pre-training sees, and how an epoch is cut into steps."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

import torch
from torch import Tensor

from graphbench.graph import Graph, Rows, dense
from graphbench.graph.graph import digest_of
from graphbench.graph.propagation import mean_state
from graphbench.graph.rows import constant, pick, sharing_products
from graphbench.graph.subgraphs import Sampling, random_edges, sample_subgraph, should_sample
from graphbench.ranges import Count

# A collection of many graphs is trained on in parts of about this many nodes.
PART_NODES = 4096
SAMPLED_NODES = 256  # scored in a sampled step, where the objective sets no batch size


@dataclass(frozen=True)
class Batch:
    """What an objective's `loss` gets for one step.

    Attributes:
        graph: The source, a part of a collection, or a sample of a large graph.
        inputs: A row for each of its nodes, sparse where that is faster. `x` is always dense.
        nodes: The nodes that the loss should be about. In a sample, the others only feed these.
        sampled_edges: In a sample, some edges whose two ends are embedded in full.
        whole_inputs: In a sample, the inputs of the whole graph.
    """

    graph: Graph
    inputs: Rows
    nodes: Tensor
    sampled_edges: Tensor | None = None
    whole_inputs: Rows | None = None

    @property
    def x(self) -> Tensor:
        """The inputs as an ordinary tensor."""
        return dense(self.inputs)

    @cached_property
    def digest(self) -> str:
        """A hash of the nodes and inputs."""
        return digest_of(self.nodes, self.x)

    def scored(self, rows: Tensor) -> Tensor:
        """`rows[nodes]`, with no copy when that is every row."""
        return rows if self.nodes is self.graph.all_nodes else rows.index_select(0, self.nodes)

    def edges(self, most: int) -> Tensor:
        """[2, n]: every edge once, or a uniform sample. The objective must set `uses_edges`."""
        if self.sampled_edges is not None:
            return self.sampled_edges[:, :most]
        return self.graph.edges if self.graph.num_edges <= most else random_edges(self.graph, most)

    def some_nodes(self, most: int) -> Tensor:
        """A uniform sample, without repeats, of the nodes that are fully embedded."""
        count = len(self.graph.representative(self.graph.all_nodes))
        return torch.randperm(count, device=self.graph.device)[:most]

    def real_and_shuffled(self) -> tuple[Rows, Rows]:
        """The inputs, and DGI's corruption of them, in which each node gets another's."""
        x, count, device = sharing_products(self.inputs), self.graph.num_nodes, self.graph.device
        if self.whole_inputs is None:
            return x, pick(x, torch.randperm(count, device=device))
        # A sample's own inputs would not do: it leans towards hubs, and its core is too small.
        donors = torch.randint(self.graph.whole.num_nodes, (count,), device=device)
        return x, pick(self.whole_inputs, donors)

    def summary(self, z: Tensor) -> Tensor:
        """For each scored node, the mean embedding in its graph; a single row for a lone graph."""
        means = mean_state(self.graph, z)
        return (
            means if len(means) == 1 else means.index_select(0, self.scored(self.graph.member_of))
        )


@dataclass(frozen=True, kw_only=True)
class Batching:
    batch_size: Count | None = None  # nodes scored a step; None is all of them
    max_batches: Count = 8  # steps an epoch, so that a run's length is bounded on any graph
    sampling: Sampling = "auto"


@dataclass(frozen=True)
class Needs:
    """What an encoder and its objective need of a batch."""

    hops: int | None = None
    edges: bool = False
    fixed_sample: int | None = None


class Batches:
    """The epochs of one graph. Build and iterate it inside a random stream."""

    def __init__(self, graph: Graph, x: Rows, batching: Batching, needs: Needs) -> None:
        self.batching, self.needs = batching, needs
        self.fixed = (
            None if needs.fixed_sample is None else _fixed_batch(graph, x, needs.fixed_sample)
        )
        self.parts = [(graph, x)]
        if self.fixed is None and graph.num_members > 1 and graph.num_nodes > 2 * PART_NODES:
            count = min(graph.num_members, graph.num_nodes // PART_NODES)
            members = torch.randperm(graph.num_members).tensor_split(count)
            self.parts = [(part, constant(x[nodes])) for part, nodes in map(graph.select, members)]

    @property
    def is_sampled(self) -> bool:
        return self.fixed is None and any(self._samples(graph) for graph, _ in self.parts)

    def _samples(self, graph: Graph) -> bool:
        return should_sample(graph, self.needs.hops, self.batching.sampling)

    def epoch(self) -> Iterator[Batch]:
        if self.fixed is not None:
            return iter([self.fixed])
        parts = [self.parts[index] for index in torch.randperm(len(self.parts)).tolist()]
        each = max(1, self.batching.max_batches // len(parts))
        steps = chain.from_iterable(islice(self._steps(*part), each) for part in parts)
        return islice(steps, self.batching.max_batches)

    def _steps(self, graph: Graph, x: Rows) -> Iterator[Batch]:
        size = self.batching.batch_size
        if self._samples(graph):
            size = size or SAMPLED_NODES
            for _ in range(-(-graph.num_nodes // size)):
                edges = random_edges(graph, size // 2 if self.needs.edges else 0)
                part = sample_subgraph(graph, size, edges, self.needs.hops or 0)
                yield Batch(
                    part.graph,
                    pick(x, part.graph.origin),
                    part.graph.all_nodes[: part.graph.core],
                    part.wanted,
                    x,
                )
        elif size is None or size >= graph.num_nodes:
            yield Batch(graph, x, graph.all_nodes)
        else:
            # Equal shares, so that no last batch is left with a node or two.
            order = torch.randperm(graph.num_nodes, device=graph.device)
            for nodes in order.tensor_split(-(-graph.num_nodes // size)):
                yield Batch(graph, x, nodes)


def _fixed_batch(graph: Graph, x: Rows, size: int) -> Batch:
    if graph.num_members > size:
        graph, nodes = graph.select(torch.randperm(graph.num_members)[:size])
        x = x[nodes]
    return Batch(graph, x, torch.randperm(graph.num_nodes, device=graph.device)[:size])
