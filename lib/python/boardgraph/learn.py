"""Any game as numbered actions and NumPy arrays, and many games stepped in one call."""

from __future__ import annotations

import operator
import os
import random
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._calls import check_positive, expect, interruptibly
from ._core import Move
from .board import Board
from .game import Game
from .position import Position

__all__ = ["SKIP", "Action", "Batch", "Encoding", "Step", "adjacency", "edge_index"]

SKIP = -1
"""The action that leaves a game of a batch as it is."""

ActionType = Literal["move", "cell", "pass", "stop", "first half", "second half"]


def edge_index(board: Board) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Each unit step's two cells, as (2, edges), and its direction and frame, as (edges, 2)."""
    edges = np.frombuffer(_core.board_edges(expect(board, Board)._handle), np.int32).reshape(-1, 4)
    return edges[:, :2].T.astype(np.int64, order="C"), edges[:, 2:].astype(np.int64)


def adjacency(board: Board) -> NDArray[np.bool_]:
    """A matrix of which cells are one step apart."""
    ends, _ = edge_index(board)
    matrix = np.zeros((len(board), len(board)), np.bool_)
    matrix[ends[0], ends[1]] = True
    return matrix


def _as_actions(actions: ArrayLike) -> NDArray[np.int64]:
    array = np.asarray(actions)
    if array.ndim != 1:
        raise ValueError(f"expected a row of actions, not an array of shape {array.shape}")
    if array.size and (array.dtype.kind not in "iu" or array.dtype == np.uint64):
        raise TypeError(f"actions are integers that fit int64, not {array.dtype}")
    return np.ascontiguousarray(array, np.int64)


@dataclass(frozen=True)
class Action:
    """What an action's number stands for."""

    type: ActionType
    from_cell: str | None
    to_cell: str | None
    kind: str | None
    """That is put down, or that the piece becomes."""
    via: str | None
    """A third cell that changes, where that tells two moves of one piece apart."""

    def __str__(self) -> str:
        if self.type == "cell":
            name = f"{self.kind or ''}@{self.to_cell}"
        elif self.type == "move":
            name = f"{self.from_cell}{self.to_cell}" + (f"={self.kind}" if self.kind else "")
        else:
            name = self.type
        return f"{name} via {self.via}" if self.via else name


class Encoding:
    """A game's actions and planes. It is immutable, and may be shared between threads.

    Each legal move is one sequence of actions: most have one, and a move in stages has one for
    each. `taken` is the start of such a sequence.
    """

    game: Game
    action_count: int
    planes: tuple[str, ...]
    """The name of each row of an observation."""
    shape: tuple[int, int]
    """Of an observation: planes by cells."""

    def __init__(self, game: Game | str | os.PathLike[str]) -> None:
        self.game = Game(game) if isinstance(game, str | os.PathLike) else expect(game, Game)
        self._handle = interruptibly(lambda _: _core.encoding_new(self.game._handle))
        self.action_count, planes = _core.encoding_facts(self._handle)
        self.planes = tuple(planes)
        self.shape = (len(planes), len(self.game.board))

    def __reduce__(self) -> tuple[Any, ...]:
        return Encoding, (self.game,)

    def action(self, number: int) -> Action:
        kind, *rest = _core.encoding_action(self._handle, number)
        return Action(get_args(ActionType)[kind], *rest)

    def encode(self, position: Position, move: Move | str) -> list[int]:
        """The actions that make a legal move."""
        return _core.encode_move(self._handle, position, move)

    def decode(self, position: Position, taken: ArrayLike) -> Move | None:
        """The move that some actions make, or None if it needs more."""
        return _core.decode_move(self._handle, position, _as_actions(taken))

    def mask(self, position: Position, taken: ArrayLike = ()) -> NDArray[np.bool_]:
        """Whether each action may come next."""
        mask = np.empty(self.action_count, np.bool_)
        _core.encode_mask(self._handle, position, _as_actions(taken), mask)
        return mask

    def observe(self, position: Position, taken: ArrayLike = ()) -> NDArray[np.float32]:
        """The position as one array, with the stages that have been taken made.

        The turn does not pass, even if they finish a move: push that move to see what follows.
        """
        planes = np.empty(self.shape, np.float32)
        _core.encode_position(self._handle, position, _as_actions(taken), planes)
        return planes


class Step(NamedTuple):
    """A row for each game of a batch, in the order of a Gymnasium step.

    Where a game has started again, `masks` and `sides` are of the new one.
    """

    masks: NDArray[np.bool_]
    """Whether each action is legal now."""
    rewards: NDArray[np.float32]
    """One for each side, from -1 to 1 at the step that ends a game, and otherwise 0."""
    terminated: NDArray[np.bool_]
    """The step ended the game by its rules."""
    truncated: NDArray[np.bool_]
    """The step cut it off at the limit of plies."""
    sides: NDArray[np.int32]
    """The index of the side to act."""


class Batch:
    """Games that are played side by side. One thread may use a batch at a time."""

    encoding: Encoding

    def __init__(
        self,
        game: Encoding | Game | str | os.PathLike[str],
        size: int,
        *,
        start: Position | None = None,
        ply_limit: int | None = None,
        restart: bool = True,
        claim_draw: bool = True,
        seed: int | None = None,
    ) -> None:
        """With `restart`, a game that ends starts again at once. `seed` is for `sample`."""
        check_positive(size=size, ply_limit=ply_limit)
        self.encoding = game if isinstance(game, Encoding) else Encoding(game)
        self._handle = _core.batch_new(
            self.encoding._handle, size, start, ply_limit or 0, not restart, not claim_draw
        )
        self._size = size
        self._start = None if start is None else start.copy()
        self._options = {"ply_limit": ply_limit, "restart": restart, "claim_draw": claim_draw}
        self._random = random.Random(None if seed is None else operator.index(seed))

    def __len__(self) -> int:
        return self._size

    def step(self, actions: ArrayLike | None, *, out: Step | None = None) -> Step:
        """Take one action in each game, or with None only look. If any is illegal, none is taken.

        `out` is an earlier Step, whose arrays are then filled again.
        """
        size = self._size
        if out is None:
            out = Step(
                np.empty((size, self.encoding.action_count), np.bool_),
                np.empty((size, len(self.encoding.game.sides)), np.float32),
                np.empty(size, np.bool_),
                np.empty(size, np.bool_),
                np.empty(size, np.int32),
            )
        row = None if actions is None else _as_actions(actions)
        _core.batch_step(self._handle, row, *expect(out, Step))
        return out

    def reset(self, index: int | None = None, position: Position | None = None) -> Step:
        """Start one game or all again, from the batch's start or from a copy of `position`."""
        for game in range(self._size) if index is None else [index]:
            _core.batch_reset(self._handle, game, position)
        return self.step(None)

    def observe(self, *, out: NDArray[np.float32] | None = None) -> NDArray[np.float32]:
        """Each game's planes, as games by planes by cells. In `out` the cells may be a grid."""
        shape = (self._size, *self.encoding.shape)
        if out is None:
            out = np.empty(shape, np.float32)
        elif np.shape(out)[:2] != shape[:2]:
            raise ValueError(f"expected games by planes by cells, {shape}, not {np.shape(out)}")
        _core.batch_observe(self._handle, out)
        return out

    def sample(self) -> NDArray[np.int32]:
        """For each game the next action of a legal move drawn at random, or SKIP if it is over."""
        actions = np.empty(self._size, np.int32)
        _core.batch_sample(self._handle, self._random.getrandbits(64), actions)
        return actions

    def position(self, index: int) -> Position:
        """A copy of a game's position, without the stages of an unfinished move."""
        return _core.batch_position(self._handle, index, Position, self.encoding.game)

    def taken(self, index: int) -> list[int]:
        """The actions of a game's unfinished move."""
        return _core.batch_taken(self._handle, index)

    def __reduce__(self) -> tuple[Any, ...]:
        games = []
        for index in range(self._size):
            position = self.position(index)
            plies = _core.batch_plies(self._handle, index)
            moves = [position.pop() for _ in range(plies)]
            names = [str(move) for move in reversed(moves)]
            games.append((position, names, self.taken(index)))
        return _restore_batch, (self.encoding, self._start, self._options, self._random, games)


def _restore_batch(
    encoding: Encoding,
    start: Position | None,
    options: dict[str, Any],
    generator: random.Random,
    games: list[tuple[Position, list[str], list[int]]],
) -> Batch:
    """Each game is played again from where it started."""
    batch = Batch(encoding, len(games), start=start, **options)
    batch._random = generator
    rows = []
    for index, (position, names, taken) in enumerate(games):
        _core.batch_reset(batch._handle, index, position)
        actions = []
        for name in names:
            actions += encoding.encode(position, name)
            position.push(name)
        rows.append(actions + taken)
    for turn in range(max(map(len, rows))):
        batch.step([row[turn] if turn < len(row) else SKIP for row in rows])
    return batch
