"""Readers of published networks, by the name that a data set's YAML gives as `reader`."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from graphbench.data.network import UNLABELLED, Labels, Network
from graphbench.data.published import Published
from graphbench.data.readers import airport, collections, genes, newman, planetoid, yago
from graphbench.errors import GraphbenchError, suggest


def _as_users_files(entry: Published) -> Network:
    from graphbench.data.files import read_networks

    tables = {key: getattr(entry, key) for key in ("labels", "attributes", "splits")}
    given = {
        key: entry.fetch(value) if entry.files_of(value) else value  # or a node attribute
        for key, value in tables.items()
        if value is not None
    }
    network, *others = read_networks(entry.fetch(entry.graph), **given | entry.options)
    if others:
        raise GraphbenchError(
            f"{entry.described_in}: {entry.graph} holds several graphs. List each as a network, "
            "or add the option collection: true."
        )
    return replace(network, name=entry.name, namespace=None, path="")


def _with_first_labels(entry: Published) -> Network:
    network = _as_users_files(entry.model_copy(update={"options": {"label_kind": "multi"}}))
    assert network.labels is not None
    has = network.labels.values == 1
    first = has.long().argmax(1).where(has.any(1), UNLABELLED)
    note = f"{entry.name}: {int((has.sum(1) > 1).sum())} nodes with several labels keep the first."
    return replace(network, labels=Labels(first, network.labels.classes), notes=(note,))


READERS: dict[str, Callable[[Published], Network]] = {
    "files": _as_users_files,
    "first-label": _with_first_labels,
    "airport": airport.read,
    "planetoid": planetoid.read,
    "tu": collections.read_tu_folder,
    "tu-sample": collections.read_tu_sample,
    "gin": collections.read_gin_file,
    "cancer": genes.read,
    "brain": genes.read,
    "newman": newman.read,
    "yago": yago.read,
}
_read: dict[str, Network] = {}


def read(entry: Published, options: Mapping[str, Any] = {}) -> Network:
    """Each network is read once in a process."""
    if entry.reader not in READERS:
        raise GraphbenchError(
            f"{entry.described_in}: no reader is named {entry.reader}. "
            + suggest(entry.reader, READERS)
        )
    entry = entry.model_copy(update={"options": {**entry.options, **options}})
    if entry.options and entry.reader != "files":
        raise GraphbenchError(
            f"{entry.name} is read in one fixed way. Leave out {', '.join(entry.options)}."
        )
    if (key := repr(entry)) not in _read:
        _read[key] = replace(READERS[entry.reader](entry), credit=entry.credit)
    return _read[key]
