"""Tables of SMILES: their graphs, labels and scaffold split, and the commands on them."""

import sys
from collections import Counter

import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import assume, given
from hypothesis import strategies as st

from graphbench.data import Labels
from graphbench.data.memory import to_network
from graphbench.data.named import read_named
from graphbench.errors import GraphbenchError
from graphbench.tasks.split_rules import SplitRule
from tests.helpers import needs_data, results

Chem = pytest.importorskip("rdkit.Chem")

TABLE = "id,smiles,active\na,CCO,1\nb,c1ccccc1O,0\nc,C1CC1,1\n"
# A scaffold for each size of ring, with a label that counts the chlorine atoms.
RINGS = pd.DataFrame(
    [
        (
            f"m{size}-{chlorines}-{tail}",
            f"{'C' * tail}C1{'C(Cl)' * chlorines}{rest}1",
            chlorines / 2,
        )
        for size in range(4, 24)
        for chlorines in range(3)
        for tail in range(1 + (size < 8))
        for rest in ["C" * (size - 1 - chlorines)]
    ],
    columns=["id", "smiles", "y"],
)


def atom(network, name):
    graph = network.graph
    row = graph.attributes[list(graph.ids).index(name)]
    return {column for column, value in zip(graph.attribute_names, row, strict=True) if value}


def parts(network, how="auto"):
    (split,) = SplitRule.of(network, network.graph_labels, how).fixed(0.1, 0.1)
    return [{network.member_names[i] for i in p} for p in (split.train, split.valid, split.test)]


def test_atoms_have_the_same_named_attributes_in_every_table(read):
    one, other = read("smiles,id\nC[C@H](N)C(=O)[O-].[Pt],m\n"), read(TABLE, "other.csv")
    assert one.graph.attribute_names == other.graph.attribute_names
    assert atom(one, "m/1") == {
        *("element.C", "degree.3", "hydrogens.1", "charge.0", "hybridisation.sp3", "chiral")
    }
    assert {"element.O", "charge.-1", "hydrogens.0"} < atom(one, "m/5")
    assert {"element.other", "degree.0"} < atom(one, "m/6")
    assert {"aromatic", "ring", "hybridisation.sp2"} < atom(other, "b/0")


def test_bonds_agree_with_pytorch_geometric(read):
    from torch_geometric.utils.smiles import e_map, from_smiles

    smiles = ["OCC3OC(OCC2OC(OC(C#N)c1ccccc1)C(O)C2O)C3O", "O", "C=CC=O"]
    graph = read("\n".join(["smiles", *smiles])).graph
    ends, values = graph.ids[graph.edge_list.ends].T, graph.edge_list.values
    found = {
        (frozenset(e), b, c) for e, b, c in zip(ends, values.bond, values.conjugated, strict=True)
    }
    assert found == {
        (frozenset(f"{text}/{end}" for end in pair), e_map["bond_type"][kind].lower(), conjugated)
        for text, data in zip(smiles, map(from_smiles, smiles), strict=True)
        for pair, (kind, _, conjugated) in zip(
            data.edge_index.T.tolist(), data.edge_attr.tolist(), strict=True
        )
    }
    assert values.ring.sum() == 4 + 5 + 6 and not graph.directed


def test_unparsable_rows_are_counted_and_named(read):
    network = read("id,smiles,y\na,C1CC,1\nb,CCO,0\nc,,1\nd,C C,1\ne,CCN,1\nf,éCC,0\n")
    assert network.member_names == ("b", "e")
    assert network.graph_labels.values.tolist() == [0, 1]
    assert "left out 4 rows" in network.notes[0]
    assert "'a' on line 2, 'c' on line 4, 'd' on line 5, 'f' on line 7" in network.notes[0]


@pytest.mark.parametrize(
    ("text", "name", "options", "names"),
    [
        ("Compound ID;Canonical SMILES\n007;CCO\n7;CCN\n", "m.csv", {}, ("007", "7")),
        ("name,smiles\nx,CCO\nx,CCN\n", "m.csv", {}, ("CCO", "CCN")),
        ("My SMILES\n\nsmiles,name\nCCO,x\nCCN,y\nCCO,x\n", "m.csv", {}, ("x", "y")),
        ("CCO x\nCCN y\n", "m.smi", {}, ("x", "y")),
        ("CCO\nCCN\n", "m.txt", {"format": "smiles"}, ("CCO", "CCN")),
        ("k,mol\n1,CCO\n2,CCN\n", "m.csv", {"smiles_column": "mol", "id_column": "k"}, ("1", "2")),
    ],
)
def test_molecules_go_by_their_ids_or_their_smiles(read, text, name, options, names):
    assert read(text, name, **options).member_names == names


@pytest.mark.parametrize(
    "text",
    [
        "smiles1,smiles2\nCCO,CCN\nCCN,CCC\n",
        "source,target,smiles\na,b,CCO\nb,c,CCN\n",
        "smiles,laughs\nlaughs,cries\ncries,smiles\n",
    ],
)
def test_tables_of_edges_stay_so(read, text):
    assert read(text).graph.num_nodes == 3


def test_labels_of_each_kind(read, write):
    text = "smiles,id,tox,sol,logp\nCCO,a,1,,−0.5\nCCN,b,0,1,2\nCCC,c,,0,\n"  # noqa: RUF001
    several = read(text, label_column=["tox", "sol"]).graph_labels
    np.testing.assert_equal(several.values.numpy(), [[1, np.nan], [0, 1], [np.nan, 0]])
    np.testing.assert_equal(
        read(text, labels="logp").graph_labels.values.numpy(), [-0.5, 2, np.nan]
    )
    assert "could be in 'tox', 'sol', 'logp'" in read(text).unread_labels
    flags = read(",smiles,tox,sol\n0,CCO,1,0\n1,CCN,0,1\n2,CCC,0,0\n", "flags.csv").graph_labels
    assert (flags.kind, flags.classes) == ("multi", ("tox", "sol"))
    for apart in ("id,y\nc,p\na,q\nz,q\n", "smiles,y\nCCC,p\nCCO,q\nO,q\n"):
        labels = read(text, labels=write(f"{len(apart)}.csv", apart)).graph_labels
        assert labels.values.tolist() == [1, -1, 0]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (TABLE + "a,CCN,0\n", {"id_column": "id"}, "line 5: 'a' has another SMILES"),
        (TABLE + "a,CCO,0\n", {"label_column": "active"}, "line 5: 'a' has other labels"),
        (TABLE, {"smiles_column": "active"}, "line 2: RDKit cannot read '1'"),
        (TABLE, {"directed": True}, "data.directed applies to a table of edges"),
        (TABLE, {"attributes": "active"}, "whose attributes are fixed"),
        ("old_smiles,new_smiles\nC,N\n", {}, "Name their column with data.smiles_column"),
    ],
)
def test_refusals(read, text, options, message):
    with pytest.raises(GraphbenchError, match=message):
        read(text, **options)


def test_a_data_frame_of_smiles_is_not_taken_for_edges():
    with pytest.raises(GraphbenchError, match="holds SMILES"):
        to_network(RINGS)


def test_without_rdkit_the_error_names_the_extra(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "rdkit", None)
    with pytest.raises(GraphbenchError, match=r'pip install ".\[molecules\]"'):
        read(TABLE)


def test_the_scaffold_split_ignores_the_order_of_rows_and_atoms(read):
    train, valid, test = found = parts(read(RINGS.to_csv(index=False)))
    rings = [{int(name[1:].split("-")[0]) for name in part} for part in found]
    assert sorted(size for part in rings for size in part) == list(range(4, 24))
    assert {4, 5, 6, 7} < rings[0] and (len(train), len(valid), len(test)) == (57, 6, 9)
    other = RINGS.sample(frac=1, random_state=0).assign(smiles=RINGS.smiles.map(Chem.CanonSmiles))
    assert parts(read(other.to_csv(index=False), "other.csv")) == found


@given(st.lists(st.integers(1, 6), min_size=30, max_size=80), st.integers(0, 400))
def test_a_scaffold_split_keeps_scaffolds_whole_and_trains_on_the_commonest(sizes, large):
    scaffolds = torch.repeat_interleave(torch.tensor([large, *sizes]))
    labels = Labels(torch.arange(len(scaffolds)).double(), ("y",), "numbers")
    rule = SplitRule("m", labels, (), scaffolds, None, "scaffold", scaffolds)
    assume(large < 0.8 * len(scaffolds))
    (split,) = rule.fixed(0.1, 0.1)
    each = split.train, split.valid, split.test
    assert sorted(torch.cat(each).tolist()) == list(range(len(scaffolds)))
    assert set(Counter(s for part in each for s in set(scaffolds[part].tolist())).values()) == {1}
    assert scaffolds.bincount().argmax() in scaffolds[split.train]
    for part, share in zip(each, (0.8, 0.1, 0.1), strict=True):
        assert abs(len(part) - share * len(scaffolds)) <= 12


def test_molecules_without_a_ring_share_a_scaffold_but_no_group(read):
    network = read(TABLE + "d,OCC,0\ne,CCN,1\nf,Cc1ccccc1,0\n")
    assert pd.factorize(network.scaffolds.numpy())[0].tolist() == [0, 1, 2, 0, 0, 1]
    assert pd.factorize(network.graph_groups.numpy())[0].tolist() == [0, 1, 2, 0, 3, 1]


def test_what_the_user_names_comes_before_scaffolds(read):
    table = RINGS.assign(part=["train", "valid", "test"] * 24, batch=np.arange(72) % 9)
    text = table.to_csv(index=False)
    assert parts(read(text, splits="part"))[2] == set(table.id[2::3])
    grouped = read(text, groups="batch")
    assert SplitRule.of(grouped, grouped.graph_labels, "auto").how == "group"
    with pytest.raises(GraphbenchError, match="has no scaffold split"):
        parts(grouped, "scaffold")
    with pytest.raises(GraphbenchError, match="too few rare scaffolds"):
        parts(read(TABLE, "few.csv"))


def test_run_embed_and_predict(cli):
    RINGS.to_csv("rings.csv", index=False)
    pd.DataFrame({"smiles": ["C1CCCCC1", "ClC1CCCCC1Cl"], "mass": [84.2, 153.1]}).to_csv(
        "new.csv", index=False
    )
    rings, new = (("data=file", f"data.target={name}.csv") for name in ("rings", "new"))

    status, out, _ = cli(*rings, "task=graph", "pretrain=none", "seeds=1", "workers=1", "out=run")
    assert status == 0 and "The split is ours" in out
    assert results("run").query("encoder == 'identity' and metric == 'r2'").value.item() > 0.9

    cli("embed", *rings, "level=graphs", "pretrain=maskgnn", "pretrain.epochs=2", "out=first")
    cli("embed", *new, "level=graphs", "checkpoint=first/encoder.pt", "out=second")
    first, second = (
        pd.read_parquet(f"{out}/embeddings.parquet").set_index("graph")
        for out in ("first", "second")
    )
    np.testing.assert_allclose(first.loc[["m6-0-0", "m6-2-0"]], second, rtol=1e-4, atol=1e-4)

    cli("predict", *rings, "controls=false", "folds=2", "workers=1", "out=fit")
    cli("predict", *new, "model=fit/model.pt", "out=applied")
    applied = pd.read_parquet("applied/predictions.parquet").set_index("graph")
    assert applied.known.isna().all()  # the masses are not what the model predicts
    assert applied.prediction.to_dict() == pytest.approx(
        {"C1CCCCC1": 0, "ClC1CCCCC1Cl": 1}, abs=0.05
    )


@needs_data("molecules")
@pytest.mark.parametrize(
    ("name", "molecules", "kind"), [("bbbp", 2039, "classes"), ("esol", 1128, "numbers")]
)
def test_the_published_sets(name, molecules, kind):
    labels = read_named(name).graph_labels
    assert (len(labels.labelled), labels.kind) == (molecules, kind)
