import pandas as pd
import pytest

from graphbench.data.gene import Gene
from graphbench.data.knowledge import Knowledge
from graphbench.data.named import read_named
from graphbench.data.readers.collections import parse_gin_format
from tests.helpers import inputs, knowledge_graph, needs_data, results


def test_the_gin_format():
    network = parse_gin_format("two", "2\n3 7\n0 1 1\n5 3 0 1 2\n0 1 1\n2 -1\n5 0\n5 0\n")
    assert network.graph.edges.T.tolist() == [[0, 1], [1, 2]]
    assert network.graph.sizes.tolist() == [3, 2]
    assert network.graph.attributes.argmax(1).tolist() == [0, 1, 0, 1, 1]
    assert (network.graph_labels.values.tolist(), network.self_loops) == ([1, 0], 1)


@needs_data("gin_format")
@pytest.mark.parametrize(
    ("name", "nodes", "edges", "tags", "classes"),
    [
        ("mutag", 3371, 3721, 7, [63, 125]),
        ("ptc-mr", 4915, 5054, 18, [192, 152]),
        ("ptc", 8792, 8931, 19, [192, 152]),
        ("nci1", 122747, 132753, 37, [2053, 2057]),
        ("dd", 334925, 843046, 82, [691, 487]),
        ("proteins", 43471, 81044, 3, [663, 450]),
        ("enzymes", 19580, 37282, 3, [100] * 6),
        ("imdb-binary", 19773, 96531, 0, [500, 500]),
        ("imdb-multi", 19502, 98903, 0, [500] * 3),
        ("reddit-binary", 859254, 995508, 0, [1000, 1000]),
    ],
)
def test_the_collections_have_their_published_counts(name, nodes, edges, tags, classes):
    network = read_named(name)
    graph = network.graph
    assert (graph.num_nodes, graph.num_edges) == (nodes, edges)
    assert (0 if graph.attributes is None else graph.attributes.shape[1]) == tags
    assert network.graph_labels.counts.tolist() == classes


@needs_data("tu")
def test_id_gnns_sample_is_the_smallest_graphs_of_a_hundred_edges():
    whole, sample = read_named("proteins").graph, read_named("proteins-100").graph
    large = sorted(count for count in whole.member_entries.tolist() if count >= 200)
    assert sorted(sample.member_entries.tolist()) == large[:100]
    assert sample.attributes.shape[1] == 3


@needs_data("gene_cancer")
@pytest.mark.parametrize(
    ("family", "name", "counts"),
    [("cancer", "breast_def", (1415, 2335, 187)), ("brain", "cerebellum", (2608, 37992, 231))],
)
def test_gene_has_one_source_and_the_rest_as_targets(family, name, counts):
    gene = Gene(family=family, source=None, target=None)
    (source,) = gene.sources(0)
    assert source.name == name
    assert (source.graph.num_nodes, source.graph.num_edges, source.labels.counts[1]) == counts
    assert len(gene.target) == 8
    assert name not in gene.target


@needs_data("gene_cancer")
def test_scores_at_chance_are_called_that(cli):
    job = "data=gene", "data.target=ovarian_def", "encoder=identity", "pretrain=none", "seeds=2"
    assert "NOTHING CLEARLY" not in cli(*job)[1]  # the shallow control does beat it
    printed = cli(*job, "controls=false")[1]
    assert "NOTHING CLEARLY BEATS CHANCE on any target" in printed
    assert "Substituted data" in printed


@needs_data("yago3_37k")
def test_yago_is_cut_by_entity_pair():
    yago = Knowledge(triples=None, relations=24)
    source, target = (
        set(map(frozenset, each.graph.ids[each.graph.edges.T.numpy()])) for each in yago.networks(0)
    )
    assert (len(source), len(target), len(source & target)) == (186_259, 47_222, 0)


def test_a_users_triples_go_the_way_of_yago(cli):
    ends, kinds = knowledge_graph().triples
    heads, tails = knowledge_graph().graph.ids[ends.numpy()]
    frame = pd.DataFrame(
        {"h": heads, "r": [kinds.classes[kind] for kind in kinds.values], "t": tails}
    )
    frame.to_csv("facts.tsv", sep="\t", header=False, index=False)
    status, printed, _ = cli(
        "data=yago", "data.triples=facts.tsv", "pretrain.epochs=2", "seeds=1", "out=run"
    )
    assert status == 0
    assert "pairs: rare." in printed
    assert "Substituted" not in printed
    assert set(results("run").encoder) == {"gcn", "identity", "degree"}


def test_similar_names_get_similar_inputs():
    graph = knowledge_graph().graph
    x = inputs(graph, "features=names")
    x = getattr(x, "dense", x)
    assert x.norm(dim=1).tolist() == pytest.approx([1] * 200)
    assert x[123] @ x[124] > x[123] @ x[57]
