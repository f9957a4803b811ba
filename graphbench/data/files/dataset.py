"""`data=file`: which of a user's files are sources and targets."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from graphbench.data.dataset import Dataset
from graphbench.data.files import formats
from graphbench.data.files.edge_reading import MissingEdgeColumn
from graphbench.data.files.folder import distinct_names, graph_files
from graphbench.data.files.matrices import ARRAY_LAYOUTS
from graphbench.data.files.molecules.columns import is_molecule_file
from graphbench.data.files.network_files import NetworkFiles
from graphbench.data.files.options import Options
from graphbench.data.network import Network
from graphbench.errors import GraphbenchError, suggest
from graphbench.graph import SparseRows
from graphbench.ranges import Names, as_list


@dataclass(frozen=True, kw_only=True)
class Files(Options, Dataset):
    source: Names | None = None
    target: Names | None = None
    labels: Names | None = None
    source_labels: Names | None = None
    attributes: Names | None = None
    source_attributes: Names | None = None
    splits: Names | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.source is None and self.target is None:
            raise GraphbenchError("data=file needs a graph. Set data.target=FILE.")
        for key in ("labels", "attributes"):
            if self.source is None and getattr(self, f"source_{key}") is not None:
                raise GraphbenchError(
                    f"data.source_{key} needs data.source. The target's are data.{key}."
                )
        self._refuse_idle_options()

    def sources(self, seed: int) -> list[Network]:
        # Sorted, so that the order in which they were typed does not change the encoder.
        return sorted(map(self._network, self._plan[0]), key=lambda network: network.name)

    def targets(self, seed: int) -> list[Network]:
        return [self._network(path) for path in self._plan[1]]

    @property
    def _options(self) -> Options:
        return Options(**self.given())

    @cached_property
    def _typed(self) -> tuple[list[NetworkFiles], list[NetworkFiles]]:
        """The sources and targets, with every path checked and nothing read."""
        key = "source" if self.target is None else "target"
        paths = _existing(key, getattr(self, key))
        labels = _for_each("labels", self.labels, len(paths))
        attributes = _for_each("attributes", self.attributes, len(paths))
        splits = _for_each("splits", self.splits, len(paths))
        targets = list(map(NetworkFiles, paths, labels, attributes, splits))
        if self.source is None:
            return targets, targets
        paths = _existing("source", self.source)
        attributes = _for_each("source_attributes", self.source_attributes, len(paths))
        labels = _for_each("source_labels", self.source_labels, len(paths))
        return list(map(NetworkFiles, paths, labels, attributes)), targets

    @cached_property
    def _tables(self) -> list[Path]:
        return [table for side in self._typed for item in side for table in item.tables]

    @cached_property
    def _plan(self) -> tuple[list[Path], list[Path], dict[Path, tuple[NetworkFiles, str]]]:
        """The sources, the targets, and each one's files and name. A path is read one way."""
        inputs: dict[Path, NetworkFiles] = {}

        def expand(side: list[NetworkFiles]) -> list[Path]:
            found = []
            for typed in side:
                known = inputs.get(typed.path.resolve())
                for item in [typed] if known else typed.expanded(self._options, self._tables):
                    found.append(path := item.path.resolve())
                    inputs[path] = _merged(inputs.get(path, item), item)
            return list(dict.fromkeys(found))

        targets, sources = expand(self._typed[1]), expand(self._typed[0])
        paths = sorted(inputs)
        names = distinct_names([inputs[path].path for path in paths])
        return sources, targets, {p: (inputs[p], n) for p, n in zip(paths, names, strict=True)}

    @cached_property
    def _networks(self) -> dict[Path, Network]:
        return {}

    def _network(self, path: Path) -> Network:
        if path not in self._networks:
            network = self._read(path, self._options)
            if (width := self._numbered_columns(path)) and width < self._widest:
                network = self._read(path, replace(self._options, attribute_width=self._widest))
            self._networks[path] = network
        return self._networks[path]

    def _read(self, path: Path, options: Options) -> Network:
        files, name = self._plan[2][path]
        if path not in self._plan[1]:  # these describe the target's labels
            options = replace(options, groups=None, label_time=None)
        if path not in self._plan[1] and files.labels is None:
            options = replace(options, label_column=None, label_kind=None, label_transform=None)
        try:
            return files.network(name, options)
        except MissingEdgeColumn:
            if path in self._plan[1]:
                raise
            return files.network(name, replace(options, edge_values=None, time=None))

    def _numbered_columns(self, path: Path) -> int:
        """The width of its attributes if a table lists them by column number, or else 0."""
        if not isinstance(self._plan[2][path][0].attributes, Path):
            return 0
        graph = self._read(path, self._options).graph
        if isinstance(graph.attributes, SparseRows) and graph.attribute_names is None:
            return graph.attributes.shape[1]
        return 0

    @cached_property
    def _widest(self) -> int:
        """A graph in which the last columns are all zero does not list them."""
        return max(map(self._numbered_columns, self._plan[2]))

    def _refuse_idle_options(self) -> None:
        inputs = [item for side in self._typed for item in side]
        kinds: dict[Path, str] = {}
        for item in inputs:
            files = [item.path]
            if formats.is_graph_folder(item.path):
                files = graph_files(item.path, self, self._tables)
            for file in files:
                kinds[file] = formats.format_of(file, self)
                _refuse_missing_node_data(item, file, kinds[file], self)
        tables = [file for file, kind in kinds.items() if kind in formats.TABLES]
        edges = [f for f, kind in kinds.items() if kind in ("table", "edges", "triples", "json")]
        headed = [file for file in tables if formats.suffix_of(file) not in formats.PARQUET]
        text = any(map(formats.is_text_table, tables + self._tables))
        present = set(kinds.values())
        attribute_table = any(isinstance(each.attributes, Path) for each in inputs)
        has_json = any(formats.suffix_of(table) == ".json" for table in self._tables)
        has_labels = any(item.labels for item in inputs) or present - set(formats.WITHOUT_NODE_DATA)
        needs = {
            "format": (
                self.format in present
                or (self.format in ARRAY_LAYOUTS and present & {"npy", "npz", "mat"}),
                "a file that can be read in that format",
            ),
            "encoding": (text or has_json or present & set(formats.TEXT_FORMATS), "a text file"),
            "separator": (text, "a text table"),
            "comments": (text, "a text table"),
            "header": (headed, "an edge table in text or a workbook"),
            "bipartite": (
                tables or edges or present & {"mtx", "npz", "npy", "mat"},
                "a table or a matrix",
            ),
            "numeric_ids": (tables or edges or self._tables, "a table"),
            "missing_ids": (tables or edges, "a table of edges"),
            "adjacency": (present & {"npz", "mat"}, "an npz or MATLAB file"),
            "ends": (edges, "an edge table"),
            "relation": (edges and self.format != "edges", "an edge table read as triples"),
            "smiles_column": (tables, "a table of molecules"),
            "id_column": (self._tables, "a table of labels or attributes"),
            "label_column": (has_labels, "labels"),
            "attribute_columns": (attribute_table, "an attribute table"),
            "attribute_kinds": (any(each.attributes for each in inputs), "data.attributes"),
            "sparse_attributes": (attribute_table, "an attribute table"),
            "attribute_width": (attribute_table, "an attribute table"),
            "missing": (has_labels, "labels"),
            "label_kind": (has_labels, "labels"),
            "label_transform": (has_labels, "labels"),
            "groups": (has_labels, "labels"),
            "label_time": (has_labels, "labels"),
            "collection": (
                any(formats.is_graph_folder(item.path) for item in inputs),
                "a folder of graph files",
            ),
        }
        needs["splits"] = has_labels, "labels"
        for key in [*self.given(), *(["splits"] if self.splits else [])]:
            if key in needs and not needs[key][0]:
                in_own_table = key == "id_column" or needs[key][1] == "labels"
                if in_own_table and any(is_molecule_file(file, self) for file in tables):
                    continue
                raise GraphbenchError(
                    f"data.{key} applies to {needs[key][1]}, and there is none here. Leave it out."
                )


def read_networks(path: str | Path, **options: Any) -> list[Network]:
    """The networks in a file or folder. The options are the keys of `data=file`."""
    known = [key for key in Files.__dataclass_fields__ if not key.startswith(("source", "target"))]
    for key, value in options.items():
        if key not in known:
            raise GraphbenchError(f"{key}: no such option for a file. {suggest(key, known)}")
        if isinstance(value, Path):
            options[key] = str(value)
    return Files(target=str(path), **options).targets(0)


def _existing(key: str, paths: Names) -> list[str]:
    for path in as_list(paths):
        if not path or not Path(path).expanduser().exists():
            raise _no_such_file(key, path)
    return as_list(paths)


def _no_such_file(key: str, typed: str) -> GraphbenchError:
    path = Path(typed).expanduser()
    near = suggest(path.name, [each.name for each in path.parent.glob("*")])
    advice = near if near.startswith("Did") else f"Paths start from {Path.cwd()}."
    return GraphbenchError(f"data.{key}: there is no file or folder {typed!r}. {advice}")


def _for_each(key: str, value: Names | None, graphs: int) -> list[Any]:
    """For each graph a table, or the node attribute of its labels, or those of its attributes."""
    if value is None:
        return [None] * graphs
    found: list[Any] = []
    for typed in [value] if isinstance(value, str) else value:
        path = Path(typed).expanduser()
        is_table = bool(typed) and (path.is_file() or bool(formats.parts_of(path)))
        if not is_table and (not typed or "/" in typed or formats.is_known(path)):
            raise _no_such_file(key, typed)
        found.append(path if is_table else typed)
    is_labels = key.endswith("labels")
    if not is_labels and not any(isinstance(each, Path) for each in found):
        return [tuple(found)] * graphs
    if len(found) not in (1, graphs):
        raise GraphbenchError(
            f"data.{key} has {len(found)} entries, and there are {graphs} paths to graphs. "
            "Give one for each, or one for all."
        )
    found = [(each,) if not is_labels and isinstance(each, str) else each for each in found]
    return found * (graphs // len(found))


def _refuse_missing_node_data(item: NetworkFiles, file: Path, kind: str, options: Options) -> None:
    for key, value in (("labels", item.labels), ("attributes", item.attributes)):
        if kind in formats.WITHOUT_NODE_DATA and isinstance(value, str | tuple):
            if is_molecule_file(file, options):
                return
            name = value if isinstance(value, str) else value[0]
            raise GraphbenchError(
                f"data.{key}: there is no file {name!r}, and {file} has no node attributes. "
                "Give the path of a table."
            )


def _merged(known: NetworkFiles, other: NetworkFiles) -> NetworkFiles:
    for key in ("labels", "attributes", "splits"):
        values = [getattr(item, key) for item in (known, other)]
        if len({v.resolve() if isinstance(v, Path) else v for v in values} - {None}) > 1:
            raise GraphbenchError(
                f"{known.typed} is named twice with different {key}. Give them once."
            )
    return replace(
        known,
        labels=known.labels or other.labels,
        attributes=known.attributes or other.attributes,
        splits=known.splits or other.splits,
    )
