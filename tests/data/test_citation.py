import pandas as pd
import pytest

from graphbench.data.download import data_folder
from graphbench.data.named import read_named
from tests.helpers import needs_data


@needs_data("planetoid/derived")
@pytest.mark.parametrize("name", ["cora", "citeseer"])
def test_the_pickles_agree_with_the_plain_text_copy(name):
    network = read_named(name)
    folder = data_folder() / "planetoid/derived"
    nodes = pd.read_csv(folder / f"{name}.nodes.tsv", sep="\t", keep_default_na=False, dtype=str)
    edges = pd.read_csv(folder / f"{name}.edges.tsv", sep="\t", header=None)
    assert network.graph.edges.T.tolist() == sorted(map(sorted, edges.to_numpy().tolist()))
    assert network.labels.values.tolist() == [int(label or -1) for label in nodes.iloc[:, 1]]
    words = [
        " ".join(map(str, row.nonzero().flatten().tolist())) for row in network.graph.attributes
    ]
    assert words == nodes.iloc[:, 3].tolist()
    for part, prefix in zip(network.public_split, ("train", "val", "test"), strict=True):
        assert part.tolist() == nodes.index[nodes.iloc[:, 2].str.startswith(prefix)].tolist()


@needs_data("planetoid")
def test_attributes_of_different_widths_name_the_way_out(cli):
    status, _, error = cli("data=cora", "features=attributes", "data.target=citeseer")
    assert status == 1
    assert "both 1,433 attributes and 3,703 attributes" in error
    assert "features=aligned" in error
