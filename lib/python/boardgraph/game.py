"""Games, and how one keeps its identity across processes.

Positions and moves belong to one Game. So a built-in game is loaded once and shared, and any other
pickles with a token, by which the process that made it or has seen it finds it again.
"""

from __future__ import annotations

import os
import weakref
from collections import deque
from typing import Any, NamedTuple, TypeVar

from . import _core
from ._calls import anchored, expect, find_name, interruptibly
from .board import Board, Picture
from .position import Notation, Position
from .results import Explanation, _explanation
from .sandbox import Sandbox, _handle_of

G = TypeVar("G", bound="Game")

GAMES, CONDITIONS, BOARDS = (tuple(names) for names in _core.built_in_names())


class _Recipe(NamedTuple):
    name: str
    """With text, its label."""
    text: str | None
    board: Board | None
    sandbox: Sandbox | None
    variant: str | None
    lenient: bool


class _Loaded:
    """A game of the library's, which several Games may share."""

    def __init__(self, recipe: _Recipe, token: str) -> None:
        name, text, board, sandbox, variant, lenient = recipe
        path, limits = os.fsencode(name), _handle_of(sandbox)
        held = None if board is None else board._handle
        self.handle = interruptibly(
            lambda _: _core.game_new(path, text, held, limits, variant, lenient)
        )
        is_on_disk = text is None and sandbox is None
        self.recipe = recipe._replace(name=anchored(name)) if is_on_disk else recipe
        self.token = token


_by_token: weakref.WeakValueDictionary[str, _Loaded] = weakref.WeakValueDictionary()
_last_unpickled: deque[_Loaded] = deque(maxlen=4)  # so that a worker need not load for each task


def _load(recipe: _Recipe, token: str) -> _Loaded:
    return _by_token.get(token) or _by_token.setdefault(token, _Loaded(recipe, token))


def _new_token(recipe: _Recipe) -> str:
    game, *conditions = parts = recipe.name.split("+")
    is_built_in = (
        recipe[1:] == (None, None, None, None, False)
        and game in GAMES
        and all(condition in CONDITIONS for condition in conditions)
        and not any(os.path.isfile(path) for path in (recipe.name, *parts))
    )
    return recipe.name if is_built_in else os.urandom(16).hex()


def _as_board(
    board: Board | str | os.PathLike[str] | None, sandbox: Sandbox | None
) -> Board | None:
    return board if board is None or isinstance(board, Board) else Board(board, sandbox=sandbox)


def _unpickle(cls: type[G], recipe: _Recipe, token: str) -> G:
    game = cls.__new__(cls)
    game._hold(_load(recipe, token))
    if game._loaded not in _last_unpickled:
        _last_unpickled.append(game._loaded)
    return game


class Game:
    """A board and rules. A game is immutable, and may be shared between threads."""

    name: str
    about: str
    warnings: tuple[str, ...]
    """What in the definition has no effect, or was left out of it."""
    sides: tuple[str, ...]
    kinds: tuple[str, ...]
    symbols: dict[str, str]
    """By kind, as the first side's piece is written in a FEN. One may be empty."""
    zones: tuple[str, ...]
    counters: tuple[str, ...]
    board: Board

    def __init__(
        self,
        name: str | os.PathLike[str] = "chess",
        *,
        board: Board | str | os.PathLike[str] | None = None,
        lenient: bool = False,
        sandbox: Sandbox | None = None,
    ) -> None:
        """Load a built-in game, a file or FILE.ini:NAME, with any conditions: "chess+circe".

        `board` replaces the game's own. With `lenient`, a rule of another program's file that has
        no translation is left out, and named in `warnings`.
        """
        self._open(
            _Recipe(os.fsdecode(name), None, _as_board(board, sandbox), sandbox, None, lenient)
        )

    @classmethod
    def parse(
        cls: type[G],
        text: str,
        *,
        label: str = "definition",
        board: Board | str | os.PathLike[str] | None = None,
        variant: str | None = None,
        lenient: bool = False,
        sandbox: Sandbox | None = None,
    ) -> G:
        """Load the text of a definition, of a Diagram, or of a variants.ini with that `variant`.

        `label` stands for a file's name in errors.
        """
        game = cls.__new__(cls)
        board = _as_board(board, sandbox)
        game._open(_Recipe(expect(label, str), expect(text, str), board, sandbox, variant, lenient))
        return game

    def _open(self, recipe: _Recipe) -> None:
        self._hold(_load(recipe, _new_token(recipe)))

    def _hold(self, loaded: _Loaded) -> None:
        self._loaded, self._handle = loaded, loaded.handle
        board, self.name, self.about, warnings, *names = _core.game_facts(loaded.handle)
        self.warnings = tuple(warnings.splitlines())
        self.sides, self.kinds, symbols, self.zones, self.counters = (tuple(x) for x in names)
        self.symbols = dict(zip(self.kinds, symbols, strict=True))
        self.board = Board.__new__(Board)
        self.board._hold(board, (_board_of, (loaded.recipe, loaded.token)))

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (type(self), self._loaded.recipe, self._loaded.token)

    def __eq__(self, other: object) -> bool:
        """Whether the two can share positions and moves."""
        if not isinstance(other, Game):
            return NotImplemented
        return self._handle is other._handle

    def __hash__(self) -> int:
        return hash(self._handle)

    def __repr__(self) -> str:
        return f"<Game {self.name} on {self.board.name}>"

    def _repr_svg_(self) -> Picture:
        try:
            return self.position().svg()
        except ValueError:
            return self.board.svg()

    def position(self, text: str | None = None, *, notation: Notation = "default") -> Position:
        """The start, or a FEN, a piece list, "startpos" or "empty", and then any "moves ..."."""
        return Position(self, text, notation=notation)

    def zone(self, zone: str, side: str) -> list[str]:
        """The cells of a side's zone."""
        return _core.game_zone(self._handle, find_name(self.zones, zone, "zone"), self._side(side))

    def explain(self, kind: str) -> Explanation:
        """A kind's rules, with Betza and directions expanded."""
        return _explanation(*_core.game_explain(self._handle, self._kind(kind)))

    def _side(self, name: str) -> int:
        return find_name(self.sides, name, "side")

    def _kind(self, name: str) -> int:
        return _core.game_find_kind(self._handle, name)


def _board_of(recipe: _Recipe, token: str) -> Board:
    return _unpickle(Game, recipe, token).board


def list_variants(path: str | os.PathLike[str]) -> list[str]:
    """The names in a variants.ini of Fairy-Stockfish's, each for Game("FILE.ini:NAME")."""
    return _core.variant_names(os.fsencode(path)).splitlines()
