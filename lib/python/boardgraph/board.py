"""Boards, and boards as graphs."""

from __future__ import annotations

import operator
import os
import struct
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from . import _core
from ._calls import anchored, expect, find_name, interruptibly
from .errors import ArgumentError
from .results import Edge
from .sandbox import Sandbox, _handle_of

if TYPE_CHECKING:
    import igraph
    import networkx

B = TypeVar("B", bound="Board")

Cell = str | int
"""A cell's name, or its index in Board.cells."""


class Board:
    """A board, which is immutable."""

    name: str
    links: tuple[str, ...]
    """The names of its maps from cell to cell that are no geometry, such as portals."""
    frames: tuple[str, ...]
    """The names of its turns and mirrors. The first changes nothing."""

    def __init__(self, name: str | os.PathLike[str], *, sandbox: Sandbox | None = None) -> None:
        """Load a topology with its size ("moebius 8x8"), a built-in board or game, or a file."""
        self._load(os.fsdecode(name), None, sandbox)

    @classmethod
    def parse(
        cls: type[B], text: str, *, label: str = "board", sandbox: Sandbox | None = None
    ) -> B:
        """Read a `board` statement and its block. `label` stands for a file's name in errors."""
        return _load_board(cls, label, expect(text, str), sandbox)

    def _load(self, name: str, text: str | None, sandbox: Sandbox | None) -> None:
        path, limits = os.fsencode(name), _handle_of(sandbox)
        handle = interruptibly(lambda _: _core.board_new(path, text, limits))
        lasting_name = anchored(name) if text is None and sandbox is None else name
        self._hold(handle, (_load_board, (type(self), lasting_name, text, sandbox)))

    def _hold(self, handle: _core.Handle, recipe: tuple[Any, ...]) -> None:
        self._handle = handle
        self._recipe = recipe
        self.name, self._size, links, frames = _core.board_facts(handle)
        self.links, self.frames = tuple(links), tuple(frames)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._recipe

    def __len__(self) -> int:
        return self._size

    def __repr__(self) -> str:
        return f"<Board {self.name}>"

    def __str__(self) -> str:
        return _core.board_show(self._handle).rstrip("\n")

    @cached_property
    def cells(self) -> tuple[str, ...]:
        """The cells' names, in the order that arrays have them."""
        return tuple(_core.board_cells(self._handle))

    def index(self, cell: Cell) -> int:
        """A cell's place in `cells`."""
        if isinstance(cell, str):
            return _core.board_find_cell(self._handle, cell)
        if not 0 <= operator.index(cell) < self._size:
            raise ArgumentError(f"the cell must be from 0 to {self._size - 1}, not {cell}")
        return operator.index(cell)

    def _name_of(self, cell: Cell | None) -> str | None:
        return None if cell is None else self.cells[self.index(cell)]

    def resolve(
        self, cell: Cell, vector: Sequence[int], frame: str | None = None
    ) -> list[tuple[str, str]]:
        """Follow a vector such as (1, 2) from a cell, and give each end's cell and frame.

        There is one end, unless the line leaves the board or branches.
        """
        if len(vector) not in (2, 3):
            raise ArgumentError(f"a vector has 2 or 3 coordinates, not {len(vector)}")
        x, y, z = (*vector, 0)[:3]
        facing = 0 if frame is None else find_name(self.frames, frame, "frame")
        return _core.board_resolve(self._handle, self.index(cell), facing, x, y, z)

    def follow(self, link: str, cell: Cell, side: int = 0) -> str | None:
        """Where a link leads from a cell, for the side with this index in Game.sides."""
        number = find_name(self.links, link, "link")
        return _core.board_link(self._handle, number, side, self.index(cell))

    def _numbered_edges(self) -> list[tuple[Any, ...]]:
        return list(struct.iter_unpack("4i", _core.board_edges(self._handle)))

    def edges(self) -> list[Edge]:
        """Every unit step between cells. Each has one that leads back."""
        cells, frames = self.cells, self.frames
        return [Edge(cells[a], cells[b], way, frames[f]) for a, b, way, f in self._numbered_edges()]

    def centres(self) -> dict[str, tuple[float, float]]:
        """Where each cell is drawn. x runs right and y up, and neighbours are about 1 apart."""
        points = _core.board_centres(self._handle)
        return {cell: (x, -y) for cell, (x, y) in zip(self.cells, points, strict=True)}

    def to_networkx(self) -> networkx.MultiDiGraph:
        """A graph whose nodes are the cells' names, with `pos`; edges have `direction`, `frame`."""
        import networkx

        graph = networkx.MultiDiGraph(name=self.name)
        graph.add_nodes_from((cell, {"pos": point}) for cell, point in self.centres().items())
        for edge in self.edges():
            graph.add_edge(edge.from_cell, edge.to_cell, direction=edge.direction, frame=edge.frame)
        return graph

    def to_igraph(self) -> igraph.Graph:
        """A directed graph whose vertices have `name`, `x`, `y`, and edges `direction`, `frame`."""
        import igraph

        edges = self._numbered_edges()
        xs, ys = zip(*self.centres().values(), strict=True)
        return igraph.Graph(
            n=len(self),
            edges=[edge[:2] for edge in edges],
            directed=True,
            graph_attrs={"name": self.name},
            vertex_attrs={"name": list(self.cells), "x": list(xs), "y": list(ys)},
            edge_attrs={
                "direction": [edge[2] for edge in edges],
                "frame": [self.frames[edge[3]] for edge in edges],
            },
        )

    def svg(
        self, *, heat: str | None = None, from_cell: Cell | None = None, forward: bool = False
    ) -> Picture:
        """Draw the board.

        `heat` is a piece, in XBetza or as GAME:name. The cells are coloured by its mobility, or by
        its distance from `from_cell`. `forward` adds each side's forward arrows.
        """
        start = self._name_of(from_cell)
        return Picture(
            interruptibly(lambda _: _core.board_draw(self._handle, start, heat, forward))
        )

    def _repr_svg_(self) -> str:
        return self.svg()


class Picture(str):
    """A whole SVG document, which a notebook shows as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return self


def _load_board(cls: type[B], name: str, text: str | None, sandbox: Sandbox | None) -> B:
    board = cls.__new__(cls)
    board._load(name, text, sandbox)
    return board
