"""What a path holds, going by its name."""

import gzip
from pathlib import Path
from typing import IO

from graphbench.data.files.options import Format, Options
from graphbench.data.files.tu import edge_files
from graphbench.errors import GraphbenchError

PARQUET = (".parquet", ".pq")
WORKBOOKS = (".xlsx", ".xlsm")
TEXT = (".csv", ".tsv", ".txt", ".tab", ".dat", ".edges", ".edgelist", ".el", ".ncol", ".links")
FORMATS: dict[str, Format] = {
    **dict.fromkeys((*TEXT, *PARQUET, *WORKBOOKS), "edges"),
    ".graphml": "graphml",
    ".xml": "graphml",
    ".gml": "gml",
    ".gexf": "gexf",
    ".net": "pajek",
    ".paj": "pajek",
    ".pajek": "pajek",
    ".mtx": "mtx",
    ".npz": "npz",
    ".dgl": "dgl",
    ".bin": "dgl",
    ".zip": "tu",
}
EDGE_TABLES = ("edges", "triples")
WITHOUT_NODE_DATA = (*EDGE_TABLES, "mtx", "npz")
REFUSED = {
    **dict.fromkeys(
        (".pkl", ".pickle", ".gpickle", ".pt", ".pth"),
        "pickles can run code, so they are never read. Load it yourself and use the Python API",
    ),
    **dict.fromkeys((".xls", ".ods"), "this kind of workbook is not read. Save it as xlsx or CSV"),
    **dict.fromkeys(
        (".json", ".jsonl", ".npy", ".dot", ".adjlist"), "this format is not read. Save it as CSV"
    ),
    **dict.fromkeys((".tar", ".tgz", ".bz2", ".xz", ".7z"), "this archive is not read. Unpack it"),
}


def _is_gzip(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def _unzipped(path: Path) -> Path:
    return path.with_suffix("") if _is_gzip(path) else path


def suffix_of(path: Path) -> str:
    return _unzipped(path).suffix.lower()


def stem_of(path: Path) -> str:
    return path.resolve().name if path.is_dir() else _unzipped(path).stem


def is_known(path: Path) -> bool:
    return suffix_of(path) in FORMATS


def is_text_table(path: Path) -> bool:
    return suffix_of(path) not in (*PARQUET, *WORKBOOKS, ".npz")


def is_graph_folder(path: Path) -> bool:
    """Whether this is a folder with a graph in each file, as opposed to a TU folder."""
    return path.is_dir() and not edge_files(path)


def refuse_unreadable(path: Path) -> None:
    if suffix_of(path) in REFUSED:
        raise GraphbenchError(f"{path}: {REFUSED[suffix_of(path)]}.")


def format_of(path: Path, options: Options) -> Format:
    """`data.format=edges` or `triples` is about tables, and leaves other files as they are."""
    usual = "tu" if path.is_dir() else FORMATS.get(suffix_of(path), "edges")
    if options.format is None:
        refuse_unreadable(path)
    elif not path.is_dir() and (options.format not in EDGE_TABLES or usual in EDGE_TABLES):
        return options.format
    return usual


def open_bytes(path: Path) -> IO[bytes] | gzip.GzipFile:
    return gzip.open(path) if _is_gzip(path) else path.open("rb")


def open_text(path: Path) -> IO[str]:
    if _is_gzip(path):
        return gzip.open(path, "rt", encoding="utf-8-sig")
    return path.open(encoding="utf-8-sig")
