"""Generated payments, in which a rare class takes in small sums and pays out large ones."""

import numpy as np
import pandas as pd


def payments(accounts=60, rows=400, seed=0, month="2024-01-01"):
    """The table of payments, and whether each account is of the rare class."""
    rng = np.random.default_rng(seed)
    rare = rng.random(accounts) < 0.05
    sender = rng.integers(accounts, size=rows)
    receiver = (sender + rng.integers(1, accounts, size=rows)) % accounts
    size = rng.normal(4, 1, rows) + 0.8 * rare[sender] - 0.8 * rare[receiver]
    frame = pd.DataFrame(
        {
            "tx_id": rng.permutation(rows) + 5000,
            "sender": sender,
            "receiver": receiver,
            "amount": np.exp(size).round(2),
            "channel": rng.choice(["card", "cash", "wire"], rows),
            "date": pd.Timestamp(month) + pd.to_timedelta(rng.integers(2.6e6, size=rows), "s"),
        }
    )
    return frame, pd.Series(rare)
