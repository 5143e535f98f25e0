"""Random games of chess from Python, for the benchmark's rows of that name.

usage: random_games.py WAY cpu|wall
For each line that it reads, it plays one round and prints its plies a second.
"""

import random
import sys
import time
from collections.abc import Callable

LONGEST_GAME = 600
BATCH_SIZE = 256
SECONDS_PER_ROUND = 0.3

Play = Callable[[], int]
"""Plays for a while, and returns how many plies that was."""


def by_python_chess() -> Play:
    """It is spared the draws that may be claimed, which it is slow to find."""
    import chess

    def play() -> int:
        board, plies = chess.Board(), 0
        while plies < LONGEST_GAME and board.outcome() is None:
            board.push(random.choice(list(board.legal_moves)))
            plies += 1
        return plies

    return play


def by_steps() -> Play:
    import boardgraph

    game = boardgraph.Game("chess")

    def play() -> int:
        position, plies = game.position(), 0
        while plies < LONGEST_GAME and position.outcome() is None:
            position.push(random.choice(position.legal_moves()))
            plies += 1
        return plies

    return play


def by_batch(*, with_planes: bool = False, in_numpy: bool = False) -> Play:
    """Each step makes new arrays. `in_numpy` draws the actions from the masks."""
    import numpy as np

    from boardgraph.learn import Batch

    batch = Batch("chess", BATCH_SIZE, ply_limit=LONGEST_GAME, seed=1)
    generator, width = np.random.default_rng(1), batch.encoding.action_count
    row_starts = np.arange(BATCH_SIZE + 1) * width
    step = batch.reset()

    def play() -> int:
        nonlocal step
        if in_numpy:
            legal = np.flatnonzero(step.masks)
            bounds = np.searchsorted(legal, row_starts)
            step = batch.step(legal[generator.integers(bounds[:-1], bounds[1:])] % width)
        else:
            step = batch.step(batch.sample())
        if with_planes:
            batch.observe()
        return BATCH_SIZE

    # Play on until the games are no longer all in their openings.
    for _ in range(LONGEST_GAME):
        play()
    return play


WAYS: dict[str, Callable[[], Play]] = {
    "python-chess": by_python_chess,
    "steps": by_steps,
    "batch": by_batch,
    "batch+numpy": lambda: by_batch(in_numpy=True),
    "batch+planes": lambda: by_batch(with_planes=True),
}


def main(way: str, timing: str) -> None:
    clock = time.process_time if timing == "cpu" else time.perf_counter
    try:
        play = WAYS[way]()
    except ModuleNotFoundError as error:
        print(error.name)
        return
    for _ in sys.stdin:
        random.seed(1)
        plies, started = 0, clock()
        while (seconds := clock() - started) < SECONDS_PER_ROUND:
            plies += play()
        print(plies / seconds, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
