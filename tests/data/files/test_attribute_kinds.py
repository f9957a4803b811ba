"""What the cells of an attribute table are taken for."""

from datetime import datetime

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

import graphbench
from graphbench.data.files.nodes.attribute_table import kinds_in
from graphbench.data.files.nodes.label_copies import label_copies
from graphbench.data.network import Labels
from graphbench.errors import GraphbenchError

NODES = np.arange(60)


def load(frame, **options):
    return graphbench.load(nx.path_graph(len(frame)), attributes=pd.DataFrame(frame), **options)


def column(cells, name="a", **options):
    """The kind and the values that these cells are read as."""
    graph = load(pd.DataFrame({name: cells}), **options).graph
    if graph.attribute_table is None:
        return "number", graph.attributes.flatten().tolist()
    return kinds_in(graph.attribute_table)[name.lower()], graph.attribute_table[0].to_pylist()


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("1,234.50|12|-3.5", [1234.5, 12, -3.5]),
        ("1.234,5|0,25|7", [1234.5, 0.25, 7]),
        ("$12|$1,200|($3.50)|-$4", [12, 1200, -3.5, -4]),
        ("12 €|1\u00a0200,5 €|\u22123", [12, 1200.5, -3]),
        ("15%|2.5 %|0.5", [0.15, 0.025, 0.5]),
        ("70 kg|81.5kg", [70, 81.5]),
        ("1'000'000|12,34,567", [1e6, 1234567]),
        ("1.5|NA||#DIV/0!|-|?|nan|2", [1.5, None, None, None, None, None, None, 2]),
        ("Yes|no||TRUE", [1, 0, None, 1]),
        ("0.125|1.375", [0.125, 1.375]),
    ],
)
def test_numbers_as_people_write_them(cells, values):
    assert column(cells.split("|")) == ("number", pytest.approx(values))


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.integers(-(10**9), 10**9), min_size=2, max_size=6), st.booleans())
def test_any_amounts_in_either_style(cents, german):
    cells = [f"{each / 100:,.2f}" for each in cents]
    cells = [cell.translate(str.maketrans(".,", ",.")) for cell in cells] if german else cells
    assert column(cells) == ("number", pytest.approx([each / 100 for each in cents]))


@pytest.mark.parametrize(
    "form",
    [
        "%Y-%m-%d %H:%M:%S",
        "%Y-%m-%dT%H:%M:%SZ",
        "%d.%m.%Y %H:%M",
        "%d/%m/%Y %H:%M",
        "%m/%d/%y %I:%M %p",
        "%Y/%m/%d %H:%M",
        "%d-%b-%y %H:%M",
        "%B %d, %Y %H:%M",
    ],
)
def test_dates_as_people_write_them(form):
    dates = [datetime(2024, 3, 1, 0, 5), datetime(2023, 12, 31, 14, 30)]
    assert column([*(each.strftime(form) for each in dates), ""]) == ("date", [*dates, None])


def test_a_time_zone_is_taken_off():
    cells = ["2024-03-01T12:00:00+05:30", "2024-03-01 12:00-0130"]
    assert column(cells)[1] == [datetime(2024, 3, 1, 6, 30), datetime(2024, 3, 1, 13, 30)]


@pytest.mark.parametrize(
    ("name", "cells", "kind"),
    [
        ("country", ["DE", "NA", "NO"] * 20, "category"),
        ("area", ["01234", "20095"] * 30, "category"),
        ("homeZip", [10115, 20095] * 30, "category"),
        ("band", pd.cut(NODES, 3), "category"),
        ("shop", pd.Categorical(NODES % 3), "category"),
        ("lines_of_code", [10115, 20095] * 30, "number"),
        ("rooms", ["1", "2", "3", "4+"] * 15, "category"),
        ("customer_id", NODES + 1000, "id"),
        ("email", [f"user{n}@example.org" for n in NODES], "id"),
        ("owner", [f"Ana Lopez{n}" for n in NODES], "id"),
        ("memo", [f"rent for flat {n}" for n in NODES], "text"),
        ("tags", [f"red;t{n}" for n in NODES], "text"),
        ("spare", [None] * 60, "empty"),
    ],
)
def test_kinds(name, cells, kind):
    assert column(cells, name)[0] == kind


@pytest.mark.parametrize(
    ("cells", "message", "kind", "second"),
    [
        ("1.5|about 3|2", "line 3: a is 'about 3'.*not a number", "number", None),
        ("2.5|1.5|unknown|unknown|7|unknown|unknown", "line 4: a is 'unknown'", "number", 1.5),
        ("1.5 kg|3 lb|2 kg", "line 2: a is '1.5 kg'", "category", "3 lb"),
        ("950|1.400|12", "line 3: a is '1.400'.*thousands", "decimal-comma", 1400),
        ("7|1,234|12", "line 3: a is '1,234'.*thousands", "decimal-point", 1234),
        ("1/2/24|3/4/24|5/6/24", "line 2.*day or the month", "day-first", datetime(2024, 4, 3)),
        ("31/1/24|1/30/24|5/6/24", "line 2.*day or the month", "day-first", None),
        ("2024-01-05|2024-02-30|2024-03-01", "line 3.*not a date", "date", None),
    ],
)
def test_doubt_is_named_and_can_be_settled(read, write, cells, message, kind, second):
    rows = "".join(f"{node};{cell};x\n" for node, cell in enumerate(cells.split("|")))
    edges = "".join(f"{node},{node + 1}\n" for node in range(7))
    options = {"header": False, "attributes": write("x.csv", f"id;a;b\n{rows}")}
    with pytest.raises(GraphbenchError, match=message):
        read(edges, **options)
    table = read(edges, attribute_kinds={"a": kind}, **options).graph.attribute_table
    assert table["a"][1].as_py() == second


MIXED = pd.DataFrame(
    {
        "age": np.where(NODES % 7, NODES, np.nan),
        "country": np.array(["DE", "FR", None])[NODES % 3],
        "joined": pd.Timestamp("2024-01-01") + pd.to_timedelta(NODES, "D"),
        "name": [f"n{n}" for n in NODES * 7],
        "vip": NODES % 4 == 0,
    }
).rename(columns={"name": "login"})[:-2]


@pytest.mark.parametrize("form", ["csv", "xlsx", "parquet", "frame", "dict", "graphml"])
def test_every_way_in_gives_the_same_table(form):
    graph, attributes = nx.path_graph(60), f"x.{form}"
    if form == "graphml":
        for node, row in MIXED.astype({"joined": str}).iterrows():
            graph.nodes[node].update(row.dropna())
        nx.write_graphml(graph, attributes)
        graph, attributes = attributes, list(MIXED)
    elif form in ("frame", "dict"):
        attributes = MIXED if form == "frame" else MIXED.to_dict("index")
    else:
        getattr(MIXED[::-1].rename_axis("id"), f"to_{form.replace('xlsx', 'excel')}")(attributes)
        nx.write_edgelist(graph, graph := "edges.txt", data=False)
    network = graphbench.load(graph, attributes=attributes)
    expected = MIXED.astype({"vip": float}).reindex(NODES).astype(object)
    assert network.graph.attribute_table.to_pydict() == (
        expected.where(expected.notna(), None).to_dict("list")
    )
    assert (
        "taken as 2 numbers ('age', 'vip'), 1 category ('country'), 1 date ('joined'); "
        "left out 'login' as ids or names"
    ) in network.notes[0]
    assert form == "graphml" or "no row for 2 nodes ('58', '59')" in network.notes[0]


def test_a_table_that_matches_few_nodes():
    graph = nx.path_graph(60)
    assert "check the ids" in graphbench.load(graph, attributes=MIXED[:20]).notes[0]
    with pytest.raises(GraphbenchError, match="only 3 of its 58 rows match"):
        graphbench.load(graph, attributes=MIXED.set_axis(MIXED.index + 57))


CLASSES = np.array(["fraud", "ok", "ok", "new"])[NODES % 4]


@pytest.mark.parametrize(
    ("cells", "labelled", "is_copy"),
    [
        (np.char.upper(CLASSES), 2, True),
        (np.array(["x", "y", "y", "z"])[NODES % 4], 60, True),
        (np.array(["x", "y", "y", "z"])[NODES % 4], 2, False),
        (np.where(NODES % 5, CLASSES, None), 60, True),
        (np.where(NODES % 5, np.array([7, 1, 1, 3])[NODES % 4], np.nan), 60, True),
        (np.where(CLASSES == "fraud", NODES + 0.5, np.nan), 60, True),
        (np.where(CLASSES == "fraud", NODES + 0.5, np.nan), 4, False),
        (np.where(NODES == 9, "fraud", CLASSES), 60, False),
    ],
)
def test_copies_of_the_labels_are_left_out(cells, labelled, is_copy):
    frame = pd.DataFrame({"a": cells, "b": NODES})
    network = load(frame, labels=pd.Series(CLASSES[:labelled]))
    assert network.graph.attribute_table.column_names == (["b"] if is_copy else ["a", "b"])
    assert ("left out 'a' as a copy" in network.notes[0]) == is_copy


def test_a_column_filled_for_one_class_is_found_where_rows_are_lacking():
    frame = pd.DataFrame({"closed": np.where(CLASSES == "fraud", "x", None), "b": NODES})
    network = graphbench.load(nx.path_graph(60), labels=CLASSES, attributes=frame[6:])
    assert network.graph.attribute_table.column_names == ["b"]


def test_copies_of_numbers_and_of_one_of_several_labels():
    rng = np.random.default_rng(0)
    y, several = rng.normal(size=60), rng.integers(2, size=(60, 3))
    x = np.c_[y, 3 - 1.8 * y, y + rng.normal(0, 0.05, 60), 5 - several[:, 1], np.ones(60)]
    table = load(pd.DataFrame(x).add_prefix("x").assign(z=[str(r) + "x" for r in several]))
    y[::3] = np.nan
    numbers = Labels(torch.tensor(y), (), kind="numbers")
    multi = Labels(torch.tensor(several).float(), ("a", "b", "c"), kind="multi")
    for attributes in (table.graph.attributes, table.graph.attribute_table):
        assert np.flatnonzero(label_copies(attributes, numbers)).tolist() == [0, 1]
    assert np.flatnonzero(label_copies(table.graph.attribute_table, multi)).tolist() == [3, 5]
