from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import given
from scipy import sparse
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import TfidfTransformer

from graphbench.features import Inputs
from graphbench.features.aligned import Aligned
from graphbench.features.components import components, tf_idf
from graphbench.graph import SparseRows
from graphbench.locations import option_files
from tests.helpers import graphs, matrix_of, random_graph, renumbered, results

ALIGNED = Aligned(width=6, axes="smoothness")
OBJECTIVES = sorted(option_files("pretrain").keys() - {"none", "ddgk", "supervised"})


def described(columns, seed=0):
    values = np.random.default_rng(seed).uniform(size=(30, columns))
    return replace(random_graph(seed=seed), attributes=torch.from_numpy(values).float())


def test_components_are_those_of_pca_and_stay_sparse():
    rng = np.random.default_rng(0)
    x = (rng.normal(size=(80, 5)) * [9, 7, 5, 3, 1]) @ rng.normal(size=(5, 300)) + 2
    found = components(sparse.csr_array(x.astype(np.float32)), 8)
    np.testing.assert_allclose(abs(found), abs(PCA(5).fit_transform(x)), atol=1e-2)


def test_tf_idf_is_scikit_learns_without_the_added_one():
    counts = sparse.csr_array(np.random.default_rng(0).poisson(0.3, (20, 9)).astype(np.float32))
    oracle = TfidfTransformer().fit(counts)
    oracle.idf_ = oracle.idf_ - 1
    expected = oracle.transform(counts).toarray()
    np.testing.assert_allclose(tf_idf(counts).toarray(), expected, atol=1e-6)


def test_the_axes_run_from_smooth_to_rough_and_lose_nothing():
    graph = described(10)
    z, plain = ALIGNED(graph), replace(ALIGNED, axes="svd")(graph)
    weighted = z / graph.degree.clamp(min=1).sqrt()[:, None]
    agreement = weighted.T @ matrix_of(graph.adjacency).float() @ weighted
    falling = agreement.diag().sort(descending=True).values
    torch.testing.assert_close(agreement, falling.diag(), atol=1e-4, rtol=0)
    torch.testing.assert_close(z @ z.T, plain @ plain.T, atol=1e-4, rtol=0)
    assert (z.pow(3).sum(0) > 0).all()


@pytest.mark.parametrize("axes", ["smoothness", "sorted"])
def test_the_order_sign_and_units_of_columns_and_the_order_of_nodes_do_not_matter(axes):
    graph, number, aligned = described(10), torch.randperm(30), replace(ALIGNED, axes=axes)
    mixed = -3 * graph.attributes[number.argsort()].flip(1)
    other = replace(renumbered(graph, number), attributes=mixed)
    torch.testing.assert_close(aligned(other)[number], aligned(graph), atol=1e-3, rtol=0)


@given(graphs())
def test_any_graph_gets_finite_rows_of_one_scale(graph):
    words = SparseRows.from_scipy(sparse.eye_array(graph.num_nodes, 300))
    for attributes in (None, torch.ones(graph.num_nodes, 3), words):
        z = ALIGNED(replace(graph, attributes=attributes))
        assert z.shape == (graph.num_nodes, 6)
        assert not z.any() or float(z.square().mean()) == pytest.approx(1, abs=1e-4)


def test_several_sources_are_aligned_one_by_one():
    sources, inputs = [described(9), described(9, seed=1), random_graph()], Inputs((ALIGNED,))
    union = inputs.union(sources, torch.device("cpu"))
    assert torch.equal(inputs(union), torch.cat([ALIGNED(each) for each in sources]))


@pytest.fixture
def unlike(tmp_path):
    """The overrides for two files whose columns have nothing in common."""
    for name, graph in (("a", described(5)), ("b", described(8, seed=1))):
        pd.DataFrame(graph.edges.T, columns=["from", "to"]).to_csv(f"{name}.csv", index=False)
        table = pd.DataFrame(graph.attributes.numpy()).add_prefix(name).assign(**{name: "x"})
        table.loc[::2, name] = "y"
        table.to_csv(f"{name}_nodes.csv", index_label="node")
    pd.DataFrame({"label": np.arange(30) // 15}).to_csv("labels.csv", index_label="node")
    return (
        *("data=file", "data.target=b.csv", "data.attributes=b_nodes.csv"),
        *("data.labels=labels.csv", "seeds=1", "task.splits=1"),
    )


SOURCE = ("data.source=a.csv", "data.source_attributes=a_nodes.csv", "pretrain.epochs=1")


@pytest.mark.parametrize("name", OBJECTIVES)
def test_it_is_the_default_for_columns_that_do_not_match(name, unlike, cli):
    status, printed, error = cli(*unlike, *SOURCE, f"pretrain={name}", "controls=false", "out=o")
    assert status == 0, error
    assert "do not match, so features=aligned is used" in printed
    assert results("o").features.str.startswith("aligned+degree").all()


def test_what_was_typed_or_saved_is_not_changed(unlike, cli):
    assert "use features=aligned" in cli(*unlike, *SOURCE, "features=attributes")[2]
    cli(
        "embed",
        "data=file",
        *SOURCE[2:],
        "data.target=a.csv",
        "data.attributes=a_nodes.csv",
        "out=e",
    )
    assert "the checkpoint reads 6 attributes" in cli(*unlike, "checkpoint=e/encoder.pt")[2]


def test_an_aligned_checkpoint_takes_any_columns(unlike, cli):
    cli(*unlike, *SOURCE, "out=first")
    cli(*unlike, "checkpoint=first/checkpoints/seed0.pt", "out=second")
    assert results("second").value.tolist() == results("first").value.tolist()
