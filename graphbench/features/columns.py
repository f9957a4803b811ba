"""A choice of attribute columns, with their encoding and scale, applied alike to every graph."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any, Self

import numpy as np
import pyarrow as pa
import torch
from torch import Tensor

from graphbench.data.files.nodes.attribute_table import kinds_in, positional_names, with_kinds
from graphbench.data.files.nodes.column_kinds import UNUSED, Kind
from graphbench.data.files.wording import counted, listed
from graphbench.errors import GraphbenchError
from graphbench.features.encodings import Encoding, within_budget
from graphbench.features.flows import Flow, Summaries, require_flows
from graphbench.graph import Graph, Rows, SparseRows, dense
from graphbench.graph.rows import concatenate, scale_columns, to_scipy

WIDE = 256  # a matrix with more columns holds words or embeddings, which are only scaled
# Where graphs disagree on a column, it is the first of these that one of them says.
PRECEDENCE: tuple[Kind, ...] = ("text", "category", "date", "number")


def usual_scale(x: Any) -> tuple[np.ndarray, np.ndarray]:
    """What to subtract from each column of an array or sparse matrix, and what to divide it by.

    A column is standardised, unless it is 0 or 1 throughout or mostly zero, as categories and
    words are. Then its zeros stay, and its other values get a root mean square of 1.
    """
    filled = np.asarray((x != 0).sum(0))
    squares = np.asarray((x.astype(float) ** 2).sum(0))
    shift, scale = np.zeros(x.shape[1]), np.sqrt(squares / filled.clip(1))
    if isinstance(x, np.ndarray):
        full = (filled > len(x) / 2) & ((x == 1).sum(0) < filled)
        shift[full], scale[full] = x[:, full].mean(0, float), x[:, full].std(0, float)
    return shift, np.where(scale > 1e-7 * np.abs(shift), scale, 1)


@dataclass(frozen=True)
class Columns:
    """Plain data, which a checkpoint keeps. `count` columns are read, and `width` come out."""

    count: int
    names: tuple[str, ...] | None = None  # None: known by position alone
    shift: tuple[float, ...] | None = None  # for each that comes out; None until `with_scale_of`
    scale: tuple[float, ...] | None = None
    encodings: tuple[Encoding, ...] | None = None  # for each that is read; None: all plain numbers
    flows: Summaries = ()  # of the edges, which go with these attributes

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        lists: dict[str, Any] = {k: v and tuple(v) for k, v in saved.items() if k != "count"}
        if encodings := lists.get("encodings"):
            lists["encodings"] = tuple(map(Encoding.from_json, encodings))
        lists["flows"] = tuple(Flow(*each) for each in saved.get("flows", ()))
        return cls(saved["count"], **lists)

    @classmethod
    def shared_by(cls, graphs: Sequence[Graph]) -> Self:
        """Matched by name, or by position where a graph's columns have no names.

        Those that are ids or empty in the first graph are left out.
        """
        kinds, named = list(map(_kinds, graphs)), list(filter(None, map(_names, graphs)))
        others = list(map(set, named))
        names = tuple(n for each in named[:1] for n in each if all(n in o for o in others))
        if len(named) == len(graphs):
            by_name = [dict(zip(*each, strict=True)) for each in zip(named, kinds, strict=True)]
            found = [[each[name] for each in by_name] for name in names]
        elif len(counts := set(map(len, kinds))) > 1 or (named and len(names) not in counts):
            return cls(0)
        else:
            found = list(map(list, zip(*kinds, strict=True)))
        if all(graph.attribute_table is None for graph in graphs):
            return cls(len(found), names if names or len(named) == len(graphs) else None)
        encodings = [
            Encoding(each[0] if each[0] in UNUSED else next(k for k in PRECEDENCE if k in each))
            for each in found
        ]
        every = cls(len(found), names or positional_names(len(found)), encodings=tuple(encodings))
        return every._only([each.kind not in UNUSED for each in encodings])

    def _only(self, kept: Sequence[bool]) -> Self:
        names = self.names and tuple(compress(self.names, kept))
        encodings = tuple(compress(self.encodings or (), kept))
        return type(self)(sum(kept), names, encodings=encodings or None)

    @property
    def width(self) -> int:
        return self.count if self.encodings is None else sum(e.width for e in self.encodings)

    def without(self, other: "Columns") -> "Columns":
        if not other.count:
            return self
        if self.names is None or other.names is None:
            return Columns(0)
        taken = set(other.names)
        return self._only([name not in taken for name in self.names])

    def with_encodings_of(self, graphs: Sequence[Graph], tails: bool = False) -> Self:
        """With these graphs' categories, words and fills, and heavy tails if `tails`."""
        matrices = [graph.attributes for graph in graphs]
        ordinary = self.count <= WIDE and all(isinstance(each, Tensor) for each in matrices)
        if not self.count or not (self.encodings or (ordinary and (tails or self.names))):
            return self
        encodings, marked = [], set()
        for encoding, cells in self._cells_of_all(graphs):
            fitted = encoding.fitted(cells, tails)
            if fitted.is_numeric and fitted.flagged:  # nodes without a row need only one mark
                gaps = np.packbits(np.asarray(cells.is_null())).tobytes()
                fitted = replace(fitted, flagged=gaps not in marked)
                marked.add(gaps)
            encodings.append(fitted)
        return replace(self, encodings=within_budget(encodings))

    def with_scale_of(self, graphs: Sequence[Graph]) -> Self:
        """Wholly fitted on these graphs."""
        if not self.count:
            return self
        fitted = self.with_encodings_of(graphs, tails=True)
        if fitted.encodings is None:
            x = concatenate([self.read(graph) for graph in graphs], dim=0)
            shift, scale = usual_scale(x.cpu().numpy() if isinstance(x, Tensor) else to_scipy(x))
        else:
            shift, scale, start = np.zeros(fitted.width), np.ones(fitted.width), 0
            for encoding, cells in fitted._cells_of_all(graphs):
                if encoding.is_numeric and cells.null_count < len(cells):
                    values = encoding.quantity(cells.drop_null())
                    (shift[start],), (scale[start],) = usual_scale(values[:, None])
                start += encoding.width
        return replace(fitted, shift=tuple(shift.tolist()), scale=tuple(scale.tolist()))

    def __str__(self) -> str:
        names = f" ({listed(self.names)})" if self.names else ""
        return counted(self.count, "attribute") + names

    def require_in(self, graph: Graph, name: str, reader: str) -> None:
        """`reader` is the key that names the saved file: checkpoint or model."""
        require_flows(self.flows, graph, name)
        if not self.count:
            return
        if self._places(graph) is None:
            theirs = _names(graph)
            lacking = [each for each in self.names or () if theirs and each not in theirs]
            detail = f"; it lacks {listed(lacking)}" if lacking else ""
            raise GraphbenchError(
                f"the {reader} reads {self}, and {name} has {Columns.shared_by([graph])}"
                f"{detail}. Give those with data.attributes, or leave out {reader}= to "
                "train anew."
            )
        if graph.attribute_table is None and all(e.kind != "date" for e in self._encodings):
            return
        titles = self.names or positional_names(self.count)
        for title, encoding, column in zip(titles, self._encodings, self._raw(graph), strict=True):
            if 2 * encoding.cells(column).null_count > len(column) + column.null_count:
                raise GraphbenchError(
                    f"the {reader} reads {title!r} as a {encoding.kind}, and in {name} it holds "
                    f"cells such as {listed(column.drop_null()[:2].to_pylist())}. Write it as "
                    "before, or leave its cells empty."
                )

    @property
    def _encodings(self) -> tuple[Encoding, ...]:
        return self.encodings or tuple(Encoding() for _ in range(self.count))

    def _places(self, graph: Graph) -> list[int] | None:
        """Where these columns stand among the graph's, if it has them all."""
        theirs, count = _names(graph), len(_kinds(graph))
        if theirs is None and self.names and self.names[0].startswith("attribute "):
            theirs = positional_names(count)
        if self.names is None or theirs is None or self.names == positional_names(count):
            return list(range(count)) if count == self.count else None
        place = {name: index for index, name in enumerate(theirs)}
        return [place[name] for name in self.names] if place.keys() >= set(self.names) else None

    def _raw(self, graph: Graph) -> Iterator[pa.ChunkedArray]:
        places, table = self._places(graph), graph.attribute_table
        assert places is not None
        if table is not None:
            return (table.column(place) for place in places)
        assert graph.attributes is not None
        matrix = dense(graph.attributes).cpu().numpy()
        return (pa.chunked_array([matrix[:, place]]) for place in places)

    def _cells_of_all(self, graphs: Sequence[Graph]) -> Iterator[tuple[Encoding, pa.Array]]:
        for encoding, *columns in zip(self._encodings, *map(self._raw, graphs), strict=True):
            yield encoding, pa.chunked_array(map(encoding.cells, columns)).combine_chunks()

    def alone_in(self, graph: Graph, as_table: bool) -> Graph:
        """The graph with just these columns, in a form that is the same for every graph."""
        if not as_table:
            return replace(graph, attributes=self._picked(graph), attribute_names=self.names)
        names, kinds = self.names or positional_names(self.count), [e.kind for e in self._encodings]
        table = with_kinds(names, [cells for _, cells in self._cells_of_all([graph])], kinds)
        return replace(graph, attributes=None, attribute_names=None, attribute_table=table)

    def _picked(self, graph: Graph) -> Rows:
        x, places = graph.attributes, self._places(graph)
        assert x is not None
        if places is None or places == list(range(x.shape[1])):
            return x
        if isinstance(x, Tensor):
            return x[:, places]
        return SparseRows.from_scipy(to_scipy(x)[:, places]).to(graph.device)

    def read(self, graph: Graph) -> Rows:
        """These columns of the graph's attributes, in this order, encoded but unscaled."""
        if not graph.has_attributes or not self.count:
            return torch.zeros(graph.num_nodes, 0, device=graph.device)
        plain = (e.kind == "number" and not (e.flagged or e.tail) for e in self.encodings or ())
        if graph.attribute_table is None and all(plain):
            return self._picked(graph)
        out, start = np.zeros((graph.num_nodes, self.width), np.float32), 0
        for encoding, cells in self._cells_of_all([graph]):
            encoding.write(cells, out[:, start : start + encoding.width])
            start += encoding.width
        return torch.from_numpy(out).to(graph.device)

    def scaled(self, graph: Graph) -> Rows:
        """With no scale yet, large values are only compressed, which needs no statistics."""
        x = self.read(graph)
        if self.shift is None or self.scale is None:
            return x.asinh() if isinstance(x, Tensor) else replace(x, values=x.values.asinh())
        shift, scale = (torch.tensor(each).to(graph.device) for each in (self.shift, self.scale))
        if isinstance(x, SparseRows) and not any(self.shift):
            return scale_columns(x, 1 / scale)
        if isinstance(x, Tensor) and x is not graph.attributes:  # already a copy, and maybe large
            return x.sub_(shift).div_(scale)
        return (dense(x) - shift).div_(scale)


def _names(graph: Graph) -> tuple[str, ...] | None:
    if graph.attribute_table is None:
        return graph.attribute_names
    names = tuple(graph.attribute_table.column_names)
    return None if names == positional_names(len(names)) else names


def _kinds(graph: Graph) -> list[Kind]:
    if graph.attribute_table is not None:
        return list(kinds_in(graph.attribute_table).values())
    return ["number" for _ in range(0 if graph.attributes is None else graph.attributes.shape[1])]
