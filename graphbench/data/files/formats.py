"""What a path holds, going by its name."""

import re
from pathlib import Path
from typing import Literal

from graphbench.data.files.options import Format, Options
from graphbench.data.files.text import open_bytes
from graphbench.errors import GraphbenchError

Kind = Format | Literal["table"]  # a table's cells decide which of the LAYOUTS it has

LAYOUTS = ("edges", "triples", "matrix", "adjlist", "edge_index")
TABLES = ("table", "smiles", *LAYOUTS)
PARQUET = (".parquet", ".pq")
WORKBOOKS = (".xlsx", ".xlsm")
TEXT = (".csv", ".tsv", ".txt", ".tab", ".dat", ".edges", ".edgelist", ".el", ".ncol", ".links")
FORMATS: dict[str, Kind] = {
    **dict.fromkeys((*TEXT, *PARQUET, *WORKBOOKS), "table"),
    ".adjlist": "adjlist",
    ".smi": "smiles",
    ".smiles": "smiles",
    ".graphml": "graphml",
    ".xml": "graphml",
    ".gml": "gml",
    ".gexf": "gexf",
    ".net": "pajek",
    ".paj": "pajek",
    ".pajek": "pajek",
    ".sif": "sif",
    ".json": "json",
    ".cyjs": "json",
    ".mtx": "mtx",
    ".npz": "npz",
    ".npy": "npy",
    ".mat": "mat",
    ".dgl": "dgl",
    ".bin": "dgl",
    ".zip": "tu",
}
SELDOM_GRAPHS = (".json", ".npy", ".mat")  # beside other graph files, these hold something else
TEXT_FORMATS = ("gml", "pajek", "sif", "json", "mtx")
WITHOUT_NODE_DATA = (*TABLES, "sif", "mtx", "npy")
REFUSED = {
    **dict.fromkeys(
        (".pkl", ".pickle", ".gpickle", ".pt", ".pth"),
        "pickles can run code, so they are never read. Load it yourself and use the Python API",
    ),
    **dict.fromkeys((".xls", ".ods"), "this kind of workbook is not read. Save it as xlsx or CSV"),
    **dict.fromkeys(
        (".jsonl", ".dot", ".gv", ".lgl", ".xgmml", ".dl", ".metis"),
        "this format is not read. Save it as CSV or GraphML",
    ),
    **dict.fromkeys((".tar", ".tgz", ".bz2", ".xz", ".7z"), "this archive is not read. Unpack it"),
}
TU_EDGES = "_A.txt"


def _unzipped(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path


def parts_of(path: Path) -> list[Path]:
    """The files of one table that Spark, Dask or pyarrow saved as a folder, or else none."""
    if not path.is_dir():
        return []
    files = [
        file
        for pattern in ("*", "*=*/**/*")  # the second finds partitions such as year=2024/
        for file in sorted(path.glob(pattern))
        if file.is_file() and not file.name.startswith((".", "_"))
    ]
    as_parts = all(file.parent != path or re.match(r"part[-.](r-)?\d", file.name) for file in files)
    return files if as_parts or path.suffix.lower() in PARQUET else []


def suffix_of(path: Path) -> str:
    parts = parts_of(path)
    return _unzipped(parts[0] if parts and path.suffix not in PARQUET else path).suffix.lower()


def stem_of(path: Path) -> str:
    is_folder = path.is_dir() and path.suffix.lower() not in FORMATS
    return path.resolve().name if is_folder else _unzipped(path).stem


def is_known(path: Path) -> bool:
    return suffix_of(path) in FORMATS


def is_text_table(path: Path) -> bool:
    return suffix_of(path) not in (*PARQUET, *WORKBOOKS, ".npz", ".npy", ".json")


def ogb_raw_folder(folder: Path) -> Path | None:
    return next((f for f in (folder / "raw", folder) if any(f.glob("num-node-*.csv*"))), None)


def _kind_of_folder(folder: Path) -> Kind | None:
    if any(folder.glob(f"[!.]*{TU_EDGES}")):
        return "tu"
    if ogb_raw_folder(folder):
        return "ogb"
    return "table" if parts_of(folder) else None


def is_graph_folder(path: Path) -> bool:
    """Whether this is a folder with a graph in each file."""
    return path.is_dir() and _kind_of_folder(path) is None


def refuse_unreadable(path: Path) -> None:
    if suffix_of(path) in REFUSED:
        raise GraphbenchError(f"{path}: {REFUSED[suffix_of(path)]}.")


def format_of(path: Path, options: Options) -> Kind:
    """A layout in `data.format` is about tables, and leaves other files as they are."""
    usual = (path.is_dir() and _kind_of_folder(path)) or FORMATS.get(suffix_of(path), "table")
    if options.format is None or (usual in ("tu", "ogb") and path.is_dir()):
        refuse_unreadable(path)
        return usual
    if options.format not in LAYOUTS or usual in TABLES or _is_misnamed_table(path, usual):
        return options.format
    return usual


def _is_misnamed_table(path: Path, kind: Kind) -> bool:
    """Plain tables are also published as .mtx, .net and .mat."""
    if kind not in ("mtx", "pajek", "mat"):
        return False
    with open_bytes(path) as stream:
        start = stream.read(64).lower()
        stream.seek(0)
        if kind == "mat":
            return not start.startswith(b"matlab")
        rows = (line.split() for line in stream if line.strip()[:1] not in (b"", b"%"))
        first = next(rows, [b""])
        if kind == "pajek":
            return b"*" not in first[0]
        declares_size = b"array" in start or first[2:] == [b"%d" % sum(1 for _ in rows)]
        return b"matrixmarket" not in start or not declares_size
