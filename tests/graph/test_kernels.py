import os
import subprocess
import sys

import pytest
import torch
from torch.testing import assert_close

from graphbench.graph import Adjacency, kernels
from tests.helpers import matrix_of, random_graph


def directed(receivers, senders, density):
    present = torch.rand(receivers, senders) < density
    present[0] = False  # a receiver that hears from nobody
    row, column = present.nonzero().T
    return Adjacency.from_sorted(row, column.contiguous(), (receivers, senders))


ADJACENCIES = {
    "symmetric": lambda: random_graph(12, 20).adjacency,
    "directed": lambda: directed(9, 9, 0.4),
    "wide": lambda: directed(4, 11, 0.4),
    "tall": lambda: directed(11, 4, 0.4),
    "edgeless": lambda: directed(3, 5, 0),
}


@pytest.fixture(params=ADJACENCIES)
def adjacency(request):
    return ADJACENCIES[request.param]()


def leaf(*shape):
    return torch.randn(*shape, dtype=torch.float64, requires_grad=True)


def assert_same_function(actual, expected, leaves):
    assert_close(actual, expected)
    direction = torch.randn_like(expected)
    assert_close(*(torch.autograd.grad(each, leaves, direction) for each in (actual, expected)))


def test_sum_is_a_matrix_product(kernel, adjacency):
    x = leaf(adjacency.num_senders, 3)
    assert_same_function(kernels.aggregate_sum(adjacency, x), matrix_of(adjacency) @ x, [x])


def test_weighted_sum_of_one_float32_column(kernel, adjacency):
    x, weights = torch.randn(adjacency.num_senders, 1), torch.randn(len(adjacency.senders))
    expected = torch.from_numpy(adjacency.to_scipy(weights) @ x.numpy())
    assert_close(kernels.aggregate_sum(adjacency, x, weights), expected)


@pytest.mark.parametrize("heads", [(), (2,)])
def test_weighted_sum_differentiates_in_weights_too(kernel, adjacency, heads):
    x, weights = leaf(adjacency.num_senders, *heads, 3), leaf(len(adjacency.senders), *heads)
    shape = (adjacency.num_receivers, adjacency.num_senders, *heads)
    matrix = (
        torch.zeros(shape).double().index_put((adjacency.receivers, adjacency.senders), weights)
    )
    expected = torch.einsum("rs...,s...d->r...d", matrix, x)
    assert_same_function(kernels.aggregate_sum(adjacency, x, weights), expected, [x, weights])


def test_max_is_zero_without_senders(kernel, adjacency):
    x, present = leaf(adjacency.num_senders, 3), matrix_of(adjacency).bool()
    largest = torch.where(present[..., None], x, -torch.inf).amax(1)
    expected = torch.where(present.any(1, keepdim=True), largest, 0)
    assert_same_function(kernels.aggregate_max(adjacency, x), expected, [x])


def test_softmax_runs_over_each_receivers_edges(kernel, adjacency):
    scores = leaf(len(adjacency.senders), 2)
    expected = torch.cat([part.softmax(0) for part in scores.split(adjacency.counts.tolist())])
    assert_same_function(kernels.edge_softmax(adjacency, scores + 1000), expected, [scores])


@pytest.mark.skipif(not kernels.dgl_installed(), reason="DGL is not installed")
def test_importing_dgl_prints_nothing_and_leaves_home_alone(tmp_path):
    environment = {k: v for k, v in os.environ.items() if k != "DGLBACKEND"} | {
        "HOME": str(tmp_path)
    }
    command = [sys.executable, "-c", "import graphbench.graph.dgl_kernel"]
    done = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert not list(tmp_path.iterdir())
