"""The pickles of YAGO3-37K."""

import numpy as np
import torch

from graphbench.data.network import Labels, Network
from graphbench.data.published import Published
from graphbench.data.readers.pickles import unpickle


def read(entry: Published) -> Network:
    entities, relations, facts = (
        unpickle(entry.fetch(f"{entry.graph}{name}.pkl"), {})
        for name in ("ent2id", "rel2id", "tail2triples")
    )
    # Despite its name, that last file maps heads to relations to tails.
    rows = [(h, t, r) for h, tails in facts.items() for r, some in tails.items() for t in some]
    triples = torch.from_numpy(np.array(rows).T.copy())
    ids, names = (
        [name.strip("<>") for name in sorted(each, key=each.get)] for each in (entities, relations)
    )
    return Network.from_edges(
        entry.name,
        triples[0].numpy(),
        triples[1].numpy(),
        len(ids),
        ids=np.array(ids, dtype=object),
        triples=(triples[:2], Labels(triples[2], tuple(names))),
        namespace="yago",
    )
