"""Attributes of every kind as inputs, this month and the next."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy.stats import spearmanr
from sklearn.feature_extraction.text import CountVectorizer

import graphbench
from graphbench import GraphbenchError
from graphbench.features import Columns

RNG = np.random.default_rng(0)
GRAPH = nx.barabasi_albert_graph(200, 2, seed=0)
WORDS = ["rent", "loan", "gift", "fee", "tax", "wage", "refund", "bill"]
NOW = pd.DataFrame(
    {
        "age": np.where(RNG.random(200) < 0.2, np.nan, RNG.normal(40, 9, 200).round()),
        "amount": RNG.lognormal(5, 2, 200),
        "branch": RNG.choice(["007", "12", "A1", "B2", "C3"], 200),
        "country": RNG.choice(["DE", "FR", "US"], 200),
        "joined": pd.Timestamp("2024-01-01") + pd.to_timedelta(RNG.integers(90, size=200), "D"),
        "memo": [" ".join(RNG.choice(WORDS, 3)) for _ in range(200)],
    }
)
SHORT = "pretrain.epochs=2"


def graph_of(frame):
    return graphbench.load(nx.path_graph(len(frame)), attributes=frame).graph


def encoded(frame, later=None):
    graph = graph_of(frame)
    columns = Columns.shared_by([graph]).with_scale_of([graph])
    return columns.scaled(graph if later is None else graph_of(later)).numpy(), columns


def test_gaps_get_the_median_and_a_mark():
    age = NOW.age
    filled = (age.fillna(age.median()) - age.mean()) / age.std(ddof=0)
    np.testing.assert_allclose(encoded(NOW[["age"]])[0], np.c_[filled, age.isna()], atol=1e-5)


def test_columns_with_the_same_gaps_share_a_mark():
    x, _ = encoded(pd.DataFrame({"a": NOW.age, "b": -NOW.age}))
    np.testing.assert_array_equal(x, np.c_[x[:, 0], NOW.age.isna(), -x[:, 0]])


def test_categories_are_one_hot_and_rare_ones_share_a_column():
    x, _ = encoded(pd.DataFrame({"a": ["x", "y", "Y", None, "x", "y", "odd", "rare"]}))
    assert x.argmax(1).tolist() == [2, 1, 1, 0, 2, 1, 3, 3]
    assert x.sum(1).tolist() == [1] * 8


def test_text_is_a_bag_of_words():
    x, columns = encoded(NOW[["memo"]])
    words = CountVectorizer(binary=True, vocabulary=columns.encodings[0].tokens)
    assert sorted(words.vocabulary) == sorted(WORDS)
    np.testing.assert_array_equal(x, words.transform(NOW.memo).toarray())


def test_a_date_gives_its_age_and_its_weekday():
    x, _ = encoded(NOW[["joined"]])
    days = (NOW.joined - pd.Timestamp("1970-01-01")).dt.days
    angle = 2 * np.pi * days / 7
    expected = np.c_[(days - days.mean()) / days.std(ddof=0), np.sin(angle), np.cos(angle)]
    np.testing.assert_allclose(x, expected, atol=1e-4)


@pytest.mark.parametrize("offset", [0, 1e5])
def test_heavy_tails_are_tamed_in_order(offset):
    x = encoded(NOW[["amount"]] + offset)[0][:, 0]
    assert spearmanr(x, NOW.amount).statistic > 0.9999
    assert np.corrcoef(x, np.log(NOW.amount))[0, 1] > 0.9
    assert abs(x).max() < 4


def test_only_auto_scaling_changes_numbers():
    network = graphbench.load(GRAPH, attributes=NOW[["amount", "country"]])
    settings = ("features=attributes", "encoder=identity", "pretrain=none")
    x = graphbench.embed(network, *settings, "features.attributes.scaling=none").iloc[:, 1:]
    dummies = pd.get_dummies(NOW.country)[NOW.country.value_counts().index]
    np.testing.assert_allclose(x, np.c_[NOW.amount, dummies], rtol=1e-6)


def test_the_width_is_bounded():
    frame = pd.DataFrame(RNG.integers(100, size=(1000, 20))).map("v{}".format).add_prefix("c")
    x, _ = encoded(frame)
    assert x.shape[1] <= 384 + 20
    assert (x.sum(1) == 20).all()


def test_a_few_rows_are_encoded_as_they_were_among_all():
    """Their codes all look like numbers, their ages are complete, and most words are absent."""
    rows = NOW.index[NOW.branch.isin(["007", "12"]) & NOW.age.notna()][:12]
    later = NOW.loc[rows].reset_index(drop=True).astype({"branch": int}).iloc[:, ::-1]
    np.testing.assert_array_equal(encoded(NOW, later)[0], encoded(NOW)[0][rows])


def test_new_categories_and_empty_columns_are_neutral():
    now = NOW[["amount", "country", "joined", "memo"]]
    later = now.assign(amount=None, country="BR", joined=None, memo=None)
    x, columns = encoded(now, later)
    quantities = [0, 4]
    np.testing.assert_allclose(x[0, quantities], np.median(encoded(now)[0][:, quantities], 0), 0.01)
    assert x.shape[1] == columns.width
    assert not np.delete(x, quantities, 1).any()


def test_numbers_without_names_may_gain_gaps():
    x = RNG.normal(size=(20, 3))
    graphs = [nx.path_graph(20), nx.path_graph(20)]
    now = graphbench.load(graphs[0], attributes=x).graph
    later = graphbench.load(graphs[1], attributes=np.where(x > 1, np.nan, x)).graph
    found = Columns.shared_by([now]).with_scale_of([now]).scaled(later)
    expected = (np.where(x > 1, np.median(x, 0), x) - x.mean(0)) / x.std(0)
    np.testing.assert_allclose(found, expected, atol=1e-5)


@pytest.mark.parametrize("settings", [(), ("features=attributes",), ("recipe=best",)])
def test_a_saved_encoder_reads_next_months_table(cli, settings):
    nx.write_edgelist(GRAPH, "edges.txt", data=False)
    NOW.to_csv("now.csv")
    shuffled = NOW.assign(extra="x").iloc[::-1, ::-1].rename(columns=str.upper)
    shuffled.rename_axis("id").to_parquet("later.parquet")
    NOW.assign(amount=NOW.country).to_csv("wrong.csv")
    embed = ("embed", "data=file", "data.target=edges.txt")
    cli(*embed, "data.attributes=now.csv", *settings, SHORT, "out=now")
    cli(*embed, "data.attributes=later.parquet", "checkpoint=now/encoder.pt", "out=later")
    now, later = (pd.read_parquet(f"{n}/embeddings.parquet") for n in ("now", "later"))
    pd.testing.assert_frame_equal(now, later)
    error = cli(*embed, "data.attributes=wrong.csv", "checkpoint=now/encoder.pt")[2]
    assert "reads 'amount' as a number" in error


@pytest.mark.parametrize("source", [None, nx.path_graph(30)])
def test_a_label_that_follows_from_a_category_is_learned(source):
    target = graphbench.load(GRAPH, labels=NOW.country == "DE", attributes=NOW)
    frame = graphbench.evaluate(target, SHORT, "seeds=1", "task.splits=2", source=source)
    assert frame.query("metric == 'accuracy' and encoder == 'identity'").value.iloc[0] > 0.95


def test_sources_whose_columns_differ_in_type_are_fitted_together():
    first = pd.DataFrame({"a": np.arange(200) % 2, "b": 1.0})
    second = pd.DataFrame({"a": ["1", "x", "y", "z"] * 50, "b": [3, None] * 100})
    sources = [graphbench.load(GRAPH, attributes=each) for each in (first, second)]
    checkpoint = graphbench.pretrain(sources, SHORT)
    a, b = checkpoint.columns.encodings
    assert (a.tokens, b.flagged) == (("1", "0", "x", "y", "z"), True)
    inputs, graphs = checkpoint.inputs(), [source.graph for source in sources]
    np.testing.assert_array_equal(inputs(inputs.union(graphs)), np.vstack([*map(inputs, graphs)]))


def test_a_checkpoint_without_attributes_hashes_categories_alike_in_every_graph():
    checkpoint = graphbench.pretrain(GRAPH, SHORT)
    tables = (NOW[["country"]], NOW[["country"]].replace("US", "JP"))
    one, other = (
        graphbench.embed(graphbench.load(GRAPH, attributes=t), checkpoint=checkpoint)
        for t in tables
    )
    assert ((one == other).all(axis=1) == (NOW.country != "US")).all()


def test_attributes_that_are_all_ids_are_refused_where_they_are_required():
    target = graphbench.load(GRAPH, attributes=pd.Series([f"u{n}" for n in GRAPH], name="login"))
    with pytest.raises(GraphbenchError, match="all ids"):
        graphbench.embed(target, "features=attributes", SHORT)
