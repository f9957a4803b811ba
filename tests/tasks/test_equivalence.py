import torch

from graphbench.graph import Graph
from graphbench.similarity.wl import stable_colours
from graphbench.tasks.equivalence import expected_hits
from tests.helpers import path_graph


def test_mirror_images_are_equivalent_within_a_graph_only():
    colours = stable_colours(Graph.union([path_graph(7), path_graph(7)]))
    assert torch.equal(colours[:7], colours[:7].flip(0))
    assert len(colours.unique()) == 8


def test_ties_count_at_their_expected_value():
    z = torch.tensor([[0.0], [0.0], [0.0], [5.0], [9.0], [6.0]])
    assert expected_hits(z, torch.tensor([0, 0, 1, 2, 2, 3])).tolist() == [0.5, 0.5, 0, 0]
