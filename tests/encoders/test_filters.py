import numpy as np
import pytest
import torch
from torch.testing import assert_close

from graphbench.encoders.poly import PolyLayer
from graphbench.encoders.spectral import SpectralLayer
from graphbench.errors import GraphbenchError
from graphbench.graph import kernels
from graphbench.graph.propagation import chebyshev, diffuse, laplacian, shifted_laplacian, smooth
from tests.helpers import graph_of, model, path_graph, random_graph

GRAPH = random_graph(10, 25)
EYE = torch.eye(10).double()


def test_laplacian_powers_on_a_path():
    once = laplacian(path_graph(3), torch.tensor([[1.0], [0], [0]]))
    assert once.flatten().tolist() == [1, -1, 0]
    assert laplacian(path_graph(3), once).flatten().tolist() == [2, -3, 1]
    x = torch.randn(10, 1)
    assert_close((x * laplacian(GRAPH, x)).sum(), x[GRAPH.edges].diff(dim=0).square().sum())


def test_a_polynomial_of_degree_k_sees_k_hops():
    layer = PolyLayer(1, 1, order=2)
    assert (layer(path_graph(5), torch.eye(5)[:, :1]) != 0).flatten().tolist() == [True] * 3 + [
        False
    ] * 2


def test_chebyshev_terms_are_cosines():
    values, vectors = torch.linalg.eigh(shifted_laplacian(GRAPH, EYE))
    for k, term in enumerate(chebyshev(lambda x: shifted_laplacian(GRAPH, x), EYE, 5)):
        assert_close(term, vectors * (k * values.clamp(-1, 1).acos()).cos() @ vectors.T)
        assert torch.linalg.matrix_norm(term, 2) <= 1 + 1e-9


def spectral(weights, x):
    layer = SpectralLayer(1, 1, modes=len(weights)).double()
    layer.weight.detach().copy_(weights[:, None, None])
    return layer(GRAPH, x)


def test_spectral_identities():
    x, values = torch.randn(10, 1).double(), torch.linalg.eigvalsh(laplacian(GRAPH, EYE))
    assert_close(spectral(torch.ones(10), x), x)
    assert_close(spectral(torch.tensor([3.0]), x), 3 * x.mean().expand(10, 1))
    poly = PolyLayer(1, 1, order=2).double()
    on_spectrum = sum(term.weight.item() * values**k for k, term in enumerate(poly.terms))
    assert_close(spectral(on_spectrum, x), poly(GRAPH, x))


def test_diffusion_is_the_pagerank_matrix():
    one_edge = diffuse(graph_of([(0, 1)]), torch.eye(2).double(), 0.2, 40)
    np.testing.assert_allclose(one_edge, [[0.6, 0.4], [0.4, 0.6]])
    exact = 0.2 * torch.linalg.inv(EYE - 0.8 * smooth(GRAPH, EYE))
    assert_close(sum(0.2 * (0.8 * smooth(GRAPH, EYE)).matrix_power(k) for k in range(120)), exact)
    assert_close(diffuse(GRAPH, EYE, 0.2, 40), exact)
    assert torch.linalg.matrix_norm(diffuse(GRAPH, EYE, 0.2, 6) - exact, 2) < 0.011
    root = (GRAPH.degree + 1).double().sqrt()[:, None]
    assert_close(diffuse(GRAPH, root, 0.2, 40), root)


@pytest.mark.skipif(not kernels.dgl_installed(), reason="DGL is not installed")
def test_a_wrapped_dgl_layer_is_the_one_named():
    layer = model("encoder=dgl").encoder.blocks[0].layer
    x = torch.randn(10, 4)
    assert_close(layer(GRAPH, x), smooth(GRAPH, x) @ layer.layer.weight + layer.layer.bias)
    gat = model("encoder=dgl", "encoder.layer=GATConv", "+encoder.arguments.num_heads=2").encoder
    assert gat.nodes(GRAPH, x).shape == (10, 32)
    for name, advice in (("GATConv", "num_heads"), ("GatConf", "Did you mean GATConv")):
        with pytest.raises(GraphbenchError, match=advice):
            model("encoder=dgl", f"encoder.layer={name}")
