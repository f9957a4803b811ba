import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist

from graphbench.similarity import nearest as module


@pytest.mark.parametrize(("most_exact", "share"), [(10_000, 1.0), (500, 0.97)])
def test_nearest_agrees_with_all_pairs(monkeypatch, most_exact, share):
    monkeypatch.setattr(module, "MOST_EXACT", most_exact)
    vectors = np.random.default_rng(0).normal(size=(2000, 3))
    vectors[:50] = vectors[0]
    apart = cdist(vectors, vectors) + np.diag(np.full(2000, np.inf))
    distances, found = module.nearest(vectors, 4)
    assert np.allclose(distances, np.take_along_axis(apart, found, 1), atol=1e-6)
    assert np.isclose(distances, np.sort(apart)[:, :4], atol=1e-6).mean() >= share


def test_embed_writes_the_most_similar_nodes(cli, tmp_path):
    (tmp_path / "path.csv").write_text("source,target\na,b\nb,c\nc,d\nd,e\n")
    arguments = "embed", "data=file", "data.target=path.csv", "pretrain=none", "neighbours=2"
    assert cli(*arguments, "out=o")[0] == 0
    frame = pd.read_parquet("o/neighbours.parquet")
    first = frame[frame["rank"] == 1].set_index("node").neighbour
    assert len(frame) == 10
    assert first[["a", "b", "d", "e"]].tolist() == ["e", "d", "b", "a"]  # their mirror images
