import hashlib

import pytest
import yaml

import graphbench
from graphbench.data.published import published
from graphbench.errors import GraphbenchError
from graphbench.locations import use_config_dirs
from tests.helpers import needs_data

EDGES = "a;b\nb;c\nc;d\nd;a\na;c\n"
LABELS = "node,kind\na,hub\nb,rim\nc,hub\nd,rim\n"


@pytest.fixture
def describe(tmp_path, monkeypatch):
    """Writes a user's data set, with its files already in the data folder."""
    monkeypatch.setenv("GRAPHBENCH_DATA", str(tmp_path / "cache"))
    (tmp_path / "cache").mkdir()
    (tmp_path / "conf/data").mkdir(parents=True)
    files = {}
    for name, text in (("edges.txt", EDGES), ("labels.csv", LABELS)):
        (tmp_path / "cache" / name).write_text(text)
        digest = hashlib.sha256(text.encode()).hexdigest()
        files[name] = {"url": f"https://example.org/{name}", "sha256": digest}

    def write(name="kite", **changes):
        network = {"graph": "edges.txt", "labels": "labels.csv", "options": {"header": False}}
        tree = {
            "data": {"_target_": "graphbench.data.named.Named", "source": name, "target": name},
            "published": {"credit": "Made up", "networks": {name: network}, "files": files},
        }
        tree["published"] |= changes
        (tmp_path / "conf/data/mine.yaml").write_text("# @package _global_\n" + yaml.dump(tree))
        return tmp_path / "conf"

    yield write
    use_config_dirs(())


def test_a_users_yaml_is_a_data_set(describe, cli):
    folder = describe()
    network = graphbench.load("kite", config_dir=folder)
    assert dict(zip(network.graph.names, network.graph.degree.tolist(), strict=True)) == {
        "a": 3, "b": 2, "c": 3, "d": 2,
    }  # fmt: skip
    assert network.labels.counts.tolist() == [2, 2]
    assert "Credit: Made up." in cli("inspect", "--config-dir", str(folder), "data=mine")[1]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"name": "cora"}, "both describe a network named cora"),
        ({"files": {}}, "kite needs edges.txt"),
        ({"files": {"edges.txt": {"url": "x", "sha256": "0" * 64}}}, "expected checksum"),
        ({"files": {"../x": {"url": "x", "sha256": "0" * 64}}}, "inside the data folder"),
        ({"files": {"edges.txt": {"url": "x"}}}, "published.files.edges.txt.sha256"),
        ({"networks": {"kite": {"graph": "edges.txt", "reader": "file"}}}, "Did you mean files"),
    ],
)
def test_a_bad_description_is_named(describe, changes, message):
    with pytest.raises(GraphbenchError, match=message):
        graphbench.load("kite", config_dir=describe(**changes))


def test_every_built_in_network_lists_its_files():
    for each in published().values():
        assert each.files_of(each.graph)
        assert all(address.url.startswith("https://") for address in each.files.values())


@needs_data("planetoid")
def test_load_takes_a_name():
    assert graphbench.load("Cora").graph.num_edges == 5278
