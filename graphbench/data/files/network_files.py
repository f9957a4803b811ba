"""One network to read: its files, and where its labels and attributes come from."""

from dataclasses import dataclass, replace
from pathlib import Path

from graphbench.data.files.folder import from_collection, graph_files, joined_by_file
from graphbench.data.files.formats import is_graph_folder
from graphbench.data.files.graphs.readers import read_graph
from graphbench.data.files.ids import matching
from graphbench.data.files.molecules.network import molecule_network
from graphbench.data.files.molecules.table import Molecules
from graphbench.data.files.nodes.annotate import annotated
from graphbench.data.files.options import Options
from graphbench.data.files.tables.table_files import read_table
from graphbench.data.network import Network
from graphbench.errors import GraphbenchError

LABEL_SHEETS = ("labels", "nodes")
ATTRIBUTE_SHEETS = ("attributes", "features", "nodes")
SPLIT_SHEETS = ("splits", "split", *LABEL_SHEETS)
RECENT = 8  # networks kept for the later jobs of a sweep

_recent: dict[tuple[object, ...], Network] = {}


@dataclass(frozen=True)
class NetworkFiles:
    typed: str
    labels: Path | str | None = None  # a table, or the name of a node attribute
    attributes: Path | tuple[str, ...] | None = None
    splits: Path | tuple[str, ...] | None = None
    members: tuple[Path, ...] = ()  # the files of a collection

    @property
    def path(self) -> Path:
        return Path(self.typed).expanduser()

    @property
    def tables(self) -> list[Path]:
        return [
            each for each in (self.labels, self.attributes, self.splits) if isinstance(each, Path)
        ]

    def expanded(self, options: Options, tables: list[Path]) -> list["NetworkFiles"]:
        """A folder as one network for each file, or as one for the collection."""
        if not is_graph_folder(self.path):
            return [self]
        files = graph_files(self.path, options, tables)
        collection = options.collection
        if collection is None and isinstance(self.labels, Path):
            table = read_table(self.labels, options, LABEL_SHEETS)
            matched = joined_by_file(table, files, options).positions >= 0
            collection = int(matched.sum()) > max(len(matched), len(files)) / 2
        if collection:
            return [replace(self, members=tuple(files))]
        return [replace(self, typed=str(Path(self.typed) / file.name)) for file in files]

    def network(self, name: str, options: Options) -> Network:
        """Read again only when one of its files has changed."""
        paths = (*(self.members or [self.path]), *self.tables)
        files = [file for path in paths for file in (path, *sorted(path.rglob("*")))]
        stats = [(file.resolve(), file.stat()) for file in files if file.is_file()]
        stamps = [(file, stat.st_mtime_ns, stat.st_size) for file, stat in stats]
        key = (self, name, repr(options.given()), *stamps)
        _recent[key] = network = _recent.pop(key, None) or self._read(name, options)
        if len(_recent) > RECENT:
            del _recent[next(iter(_recent))]
        return network

    def _read(self, name: str, options: Options) -> Network:
        labels, attributes, splits, of_graphs = self.labels, self.attributes, self.splits, None
        if not self.members:
            raw = read_graph(self.path, replace(options, label_kind=None))
        elif isinstance(labels, Path):
            table = read_table(labels, options, LABEL_SHEETS)
            (raw, of_graphs), labels = (
                from_collection(self.path, self.members, table, options),
                None,
            )
        else:
            raw, _ = from_collection(self.path, self.members, None, options)
        if isinstance(raw, Molecules):
            return self._molecules(raw, name, options)
        # The tables of a graph of hashtags have rows that start with #.
        if self.tables and options.comments is None and matching(raw.ids, "^[#%]").any():
            options = replace(options, comments=False)
        return annotated(
            raw,
            name,
            read_table(labels, options, LABEL_SHEETS) if isinstance(labels, Path) else labels,
            read_table(attributes, options, ATTRIBUTE_SHEETS)
            if isinstance(attributes, Path)
            else attributes,
            options,
            self.typed,
            read_table(splits, options, SPLIT_SHEETS) if isinstance(splits, Path) else splits,
            of_graphs,
        )

    def _molecules(self, raw: Molecules, name: str, options: Options) -> Network:
        if self.attributes is not None:
            raise GraphbenchError(
                f"{raw.origin} holds molecules, whose attributes are fixed. Give it no others."
            )
        labels, splits = self.labels, self.splits
        return molecule_network(
            raw,
            name,
            read_table(labels, options, LABEL_SHEETS) if isinstance(labels, Path) else labels,
            read_table(splits, options, SPLIT_SHEETS) if isinstance(splits, Path) else splits,
            options,
            self.typed,
        )
