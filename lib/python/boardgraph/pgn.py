"""Reading PGN. Position.pgn writes it."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial

from . import _core
from ._calls import expect
from .game import Game
from .position import Position, _replay
from .sandbox import Sandbox, _handle_of


@dataclass(frozen=True)
class Record:
    """One game of PGN."""

    tags: dict[str, str]
    position: Position
    """The last of its main line, whose moves can be taken back."""
    warnings: tuple[str, ...]


class Reader(Iterator[Record]):
    """Gives one game at a time. After one that raises an Error, it goes on with the next."""

    def __init__(
        self, path: bytes, text: bytes | None, game: Game | None, sandbox: Sandbox | None
    ) -> None:
        self._game = game
        fixed = None
        if game is not None:
            fixed = expect(game, Game)._handle
            sandbox = sandbox or game._loaded.recipe.sandbox
        self._load = lru_cache(maxsize=8)(partial(_load_game, sandbox))
        self._handle = _core.reader_new(path, text, fixed, _handle_of(sandbox))

    def __next__(self) -> Record:
        record = _core.reader_next(self._handle)
        if record is None:
            raise StopIteration
        name, board, history, tags, warnings = record
        position = _replay(Position, self._game or self._load(name, board), *history)
        return Record(dict(tags), position, tuple(warnings.splitlines()))


def _load_game(sandbox: Sandbox | None, name: bytes, board: bytes | None) -> Game:
    return Game(os.fsdecode(name), board=os.fsdecode(board) if board else None, sandbox=sandbox)


def read_pgn(path: str | os.PathLike[str], game: Game | None = None) -> Reader:
    """The games of a file, in memory that does not grow. With no `game`, the tags name it."""
    return Reader(os.fsencode(path), None, game, None)


def parse_pgn(
    text: str | bytes,
    game: Game | None = None,
    *,
    label: str = "pgn",
    sandbox: Sandbox | None = None,
) -> Reader:
    """The games of a text. `label` stands for a file's name in errors."""
    data = text.encode() if isinstance(text, str) else expect(text, bytes)
    return Reader(os.fsencode(label), data, game, sandbox)
