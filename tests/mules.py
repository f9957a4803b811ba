"""A month of payments in which the rare class differs only by direction and amounts."""

import numpy as np
import pandas as pd
from sklearn.ensemble import ExtraTreesClassifier

COUNTRIES = ["DE", "FR", "NL", "PL", None]


def payments(seed, accounts=4000, labelled=80):
    """The payments, the accounts, every label, and the labels that are given."""
    rng = np.random.default_rng(seed)
    ids = np.array([f"acc-{each:x}" for each in rng.permutation(16 * accounts)[:accounts]])
    mule = rng.random(accounts) < 0.05
    activity = rng.lognormal(0, 0.6, accounts)
    ends = rng.choice(accounts, (2, 8 * accounts), p=activity / activity.sum())
    # A mule has as many payments as anyone, but most come in, small, and a few go out, large.
    turned = mule[ends[0]] & (rng.random(ends.shape[1]) < 0.45)
    sender, receiver = np.where(turned, ends[::-1], ends)
    size = rng.normal(4, 1, len(sender)) + 0.8 * mule[sender] - 0.5 * mule[receiver]
    seconds = rng.integers(30 * 86400, size=len(sender))
    edges = pd.DataFrame(
        {
            "tx_id": np.arange(len(sender)) + 10_000,
            "sender": ids[sender],
            "receiver": ids[receiver],
            "amount": np.exp(size).round(2),
            "time": pd.Timestamp(2026, 1 + seed % 12, 1) + pd.to_timedelta(seconds, "s"),
        }
    )
    age = np.where(rng.random(accounts) < 0.05, np.nan, rng.integers(18, 90, accounts))
    nodes = pd.DataFrame({"account": ids, "country": rng.choice(COUNTRIES, accounts), "age": age})
    truth = pd.Series(np.where(mule, "mule", "ok"), pd.Index(ids, name="account"), name="label")
    truth = truth[np.isin(np.arange(accounts), ends)]
    mule, mules = truth == "mule", labelled // 8
    given = pd.concat([truth[mule][:mules], truth[~mule][: labelled - mules]])
    return edges, nodes, truth, given


def by_hand(edges, nodes):
    """What an analyst would write in pandas."""
    sides = [
        edges.groupby(end).amount.agg(["size", "sum", "mean"]).add_prefix(end)
        for end in ("sender", "receiver")
    ]
    table = nodes.set_index("account").astype({"country": pd.CategoricalDtype(COUNTRIES[:-1])})
    return pd.get_dummies(table).join(sides).fillna(0)


def trees_on(features, given):
    return ExtraTreesClassifier(random_state=0).fit(features.loc[given.index], given == "mule")
