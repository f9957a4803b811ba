import csv
import gzip
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from graphbench.data.files.tables import delimited
from graphbench.errors import GraphbenchError

PATH = [("a", "b"), ("b", "c"), ("c", "d")]


@pytest.mark.parametrize(
    "text",
    [
        "a,b\nb,c\nc,d",
        "a b\r\nb c\r\nc d\r\n",
        "a\tb\rb\tc\rc\td\r",
        "a|b\nb|c\nc|d\n",
        "\ufeffSOURCE;Target;Weight\na;b;0,5\nb;c;1,5\nc;d;2,5\n",
        "a b 0,5\nb c 1,5\nc d 2,5\n",
        "  a   b\nb\tc \n\n c d # the last\n",
        'a, b\n b , "c"\n,\nc,d,\n',
        "a b\nb c 2\nc d\n",
        "a b {}\nb c {'weight': 1, 'x': 2}\nc d {'weight': 1, 'x': 2}\n",
        '"from" "to"\n"a"  "b"\n"b" "c"\n"c" "d"\n',
        "# Directed graph\n# Nodes: 4\n# FromNodeId\tToNodeId\na\tb\nb\tc\n# more\nc\td\n",
        "% sym unweighted\n% 3 4 4\na b\nb c\nc d\n",
        "#weight,src,dst\n1,a,b\n2,b,c\n3,c,d\n",
        "My network\n\na,b\nb,c\nc,d\n",
        "Source: my notes of May\na b\nb c\nc d\n",
        "Flights from here to there\na b\nb c\nc d\n",
        "from,to,note,date\na,b\nb,c\nc,d\n",
        '"from" "to"\n"1" "a" "b"\n"2" "b" "c"\n"3" "c" "d"\n',
        "Exported 3 May, 2024\nsource,target\na,b\nb,c\nc,d\n",
        "sep=;\nRoutes;;\n;;\n;from;to\n;a;b\n;b;c\n;c;d\n",
        "Id,Target,Source,Type,Label\n0,b,a,Undirected,\n1,c,b,Undirected,\n2,d,c,Undirected,\n",
        'source,target,note\na,b,"two\nlines"\nb,c\nc,d,x;y\n',
        "protein1 protein2 combined_score\na b 900\nb c 400\nc d 150\n",
        ",0,1\n0,a,b\n1,b,c\n2,c,d\n",
        "weight,person,friend\n1,a,b\n1,b,c\n1,c,d\n",
        "source,target\na,b\nsource,target\nb,c\nc,d\n",
    ],
)
def test_forms_of_one_path(read, pairs, text):
    network = read(text)
    assert pairs(network) == PATH
    assert (network.graph.num_nodes, network.duplicates) == (4, 0)


def test_gzip_and_many_blocks(read, pairs, monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK", 64)
    text = "".join(f"{i} {i + 1}\n# note\n" for i in range(300))
    network = read(gzip.compress(text.encode()), "ring.txt.gz")
    assert network.name == "ring"
    assert pairs(network) == [(str(i), str(i + 1)) for i in range(300)]
    with pytest.raises(GraphbenchError, match="line 601: column 2 is empty"):
        read(text + "5\n")


def test_ids_are_text_in_canonical_order(read):
    network = read("from,to\nNA,1e3\n007,10\n7,-2\n7,12345678901234567890\n")
    assert network.graph.ids.tolist() == [
        "-2",
        "7",
        "10",
        "12345678901234567890",
        "007",
        "1e3",
        "NA",
    ]


AWKWARD = st.one_of(
    st.sampled_from(["007", "7", "NA", "1e3", "nan", "-0", "1.0", "#a", "%b", "source", "True"]),
    st.text("aé漢 ,;|\t'\"#\\0", min_size=1, max_size=5).filter(
        lambda name: name == name.strip() and name.strip(' ,;|\t"')
    ),
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=60)
@given(st.lists(st.tuples(AWKWARD, AWKWARD), min_size=1, max_size=6), st.sampled_from(",;\t"))
def test_awkward_ids_come_back(read, pairs, edges, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL).writerows([("from", "to"), *edges])
    name = f"{abs(hash(text.getvalue()))}.csv"
    network = read(text.getvalue(), name, numeric_ids=False, missing_ids=[])
    assert set(network.graph.ids) == {end for edge in edges for end in edge}
    assert set(map(frozenset, pairs(network))) == {frozenset(e) for e in edges if e[0] != e[1]}


def test_the_note_says_what_was_read_and_dropped(read):
    network = read("Routes\n# 2024\nfrom,to,km\na,b,1\nb,a,1\na,b,2\nc,c,0\nA,b,4\n")
    assert (network.self_loops, network.duplicates, network.namespace) == (1, 2, "file")
    assert network.notes == (
        "edges.csv: 4 nodes, 2 undirected edges; undirected, since nothing shows a direction "
        "(data.directed=true if there is one); edge values 'km'; dropped 1 self-loop; counted 2 "
        "repeats; 1 id kept apart from another by case or encoding alone; utf-8 text; "
        "skipped 1 comment; skipped the title 'Routes'; header, read 'from', 'to'.",
    )


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("x,y\na,b\n", {"header": True}, [("a", "b")]),
        ("x,y\na,b\n", {"header": False}, [("a", "b"), ("x", "y")]),
        ("x,y\n1,2\n", {}, [("1", "2")]),
        ("node1,node2\nnode3,node4\n", {}, [("node1", "node2"), ("node3", "node4")]),
        ("node1,node2\na,b\n", {}, [("a", "b")]),
        ("x,Y,z\na,b,c\n", {"ends": ["y", "z"]}, [("b", "c")]),
        ("9,1,2\n9,2,3\n", {"ends": [2, 3]}, [("1", "2"), ("2", "3")]),
        ("1 2\t1\t99\n2 3\t1\t98\n", {}, [("1", "2"), ("2", "3")]),
        ("s|1 s|2\ns|2 s|3\n", {"separator": "space"}, [("s|1", "s|2"), ("s|2", "s|3")]),
        ("% bip unweighted\n1 1\n2 1\n", {}, [("left/1", "right/1"), ("left/2", "right/1")]),
        ("a,r,b\nb,r,c\n", {"format": "edges"}, [("a", "r"), ("b", "r")]),
    ],
)
def test_headers_and_columns(read, pairs, text, options, expected):
    assert pairs(read(text, **options)) == expected


@pytest.mark.parametrize(
    ("header", "options"),
    [
        ("Head\tRelation\tTail\n", {}),
        ("subject\tpredicate\tobject\n", {}),
        ("", {"format": "triples"}),
        ("x\thow\ty\n", {"relation": "how"}),
    ],
)
def test_triples(read, pairs, header, options):
    rows = "c\tlikes\tb\na\tlikes\tb\na\tknows\tb\nc\tlikes\tb\na\tis\ta\n"
    network = read(header + rows, **options)
    ends, relations = network.triples
    assert ends.T.tolist() == [[0, 1], [0, 1], [2, 1]]
    assert relations.classes == ("knows", "likes")
    assert relations.values.tolist() == [0, 1, 1]
    assert pairs(network) == [("a", "b"), ("b", "c")]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "edges.csv is empty"),
        ("#a,#b\n", {}, "is empty.*data.comments=false"),
        ("source,target\n", {}, "a header but no edges"),
        ("a\nb\n", {}, "has one column"),
        ("x,y\na,b\n", {}, "line 1: 'x', 'y' could be a header or an edge. Set data.header"),
        ("0,1\na,b\n", {}, "could be a header or an edge"),
        ("source,target\ntarget,b\n", {}, "could be a header or an edge"),
        ("from,to\n\na,b\nc,\n", {}, "line 4: to is empty"),
        ("a b\nNew York b\nb c\n", {"format": "edges"}, "line 2: 'New York b' has 3 cells, not 2"),
        ('from,to\na,b\nb,"c\nc,d\n', {}, "line 3: a quote is never closed"),
        ('from,to\na,b\n"b,c\nc,d\n', {}, "line 3: a quote is never closed"),
        ("from,to\na,b\n#tag,b\n", {}, "line 3: '#tag,b' could be a comment or a row"),
        ("s|1 s|2\ns|2 s|3\n", {}, "data.separator=space"),
        ("user,item,stars\n1,2,3\n", {}, "which two of .* data.ends"),
        ("target,weight\na,1\n", {}, "which two of"),
        ("from,to\na,b\n", {"ends": ["form", "to"]}, "no header with form"),
        ("from,to\na,b\n", {"ends": ["form", "to"], "header": True}, "Did you mean from"),
        ("from,to\na,b\n", {"ends": [1, 3]}, "are 1 to 2"),
        ("from,to\na,b\n", {"ends": [1, 1]}, "twice"),
        ("from,to\na,b\n", {"format": "triples"}, "needs a column of relations"),
        ("%%MatrixMarket matrix\n2 2 1\n1 2\n", {}, "data.format=mtx"),
        ("a,b\n".encode("utf-16-le"), {}, "not text in UTF-8.*Set data.encoding"),
        (b"a,\x81\n", {}, "Set data.encoding"),
        (b"a,\xe9\n", {"encoding": "utf-8"}, "is not utf-8 text"),
        ("a,b\n", {"encoding": "utf-9"}, "utf-9 is unknown"),
        ("from,to\n1,2\n1.23457E+17,2\n", {}, "line 3: .* was rounded .* ids as text"),
        ("from,to\n1,1.2345678901234568e+18\n", {}, "was rounded"),
        ("from;to\n1;1,23457E+17\n", {}, "was rounded"),
        ("from,to\nid,id\n" + "1,2\n" * 5, {}, "line 2: .* units or a second header"),
        ("0,1,1,1\n1,0,x,0\n1,1,0,0\n1,0,0,0\n", {}, "line 2: 'x' is not a number"),
        (",a,b,All\na,0,2,2\nb,1,0,1\nAll,1,2,3\n", {}, "'All', hold totals"),
        ("c x\np edge 3 2\ne 1 2\ne 2 3\n", {}, "DIMACS"),
        ("*Vertices 2\n*Edges\n1 2\n", {}, "data.format=pajek"),
        ("1 2 3 4 5 1 2\n2 5 1 1 3 4 4\n4 4 2 5 1 3 1\n", {}, "data.format=matrix"),
        ("0,1\n" + "7,5\n1,0\n" * 10, {}, "could be a header or an edge"),
        ("0,1\n" + "1,2\n" * 21, {}, "could be a header or an edge"),
        ("0 1\n1 {}\n1 0\n", {}, "multiline adjacency list"),
    ],
)
def test_refusals(read, text, options, message):
    with pytest.raises(GraphbenchError, match=message):
        read(text, **options)


@pytest.mark.parametrize(
    ("encoding", "named"),
    [("utf-8", "utf-8"), ("utf-8-sig", "utf-8"), ("cp1252", "windows-1252"), ("utf-16", "utf-16")],
)
@pytest.mark.parametrize("name", ["José", "Åsa", "Straße", "€5", "O\u2019Brien", "Þór", "Ñ"])
def test_names_come_out_right_in_excels_encodings(read, pairs, encoding, named, name):
    network = read(f"{name},0\r\n".encode(encoding))
    assert pairs(network) == [("0", name)]
    assert f"; {named}" in network.notes[0]


def test_the_encoding_is_judged_by_the_whole_file_or_given(read, pairs):
    assert pairs(read(("a,b\n" * 100_000 + "b,é\n").encode("cp1252")))[-1] == ("b", "é")
    assert pairs(read("Иван,Пётр\n".encode("cp1251"), encoding="cp1251")) == [("Иван", "Пётр")]
