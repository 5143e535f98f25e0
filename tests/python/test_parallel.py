"""Long calls release the GIL and answer Ctrl-C, and work spreads over processes."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable

import pytest

import boardgraph
from boardgraph import Game, Move, Position

LONG_CALLS: dict[str, Callable[[Position], object]] = {
    "perft": lambda position: position.perft(12),
    "perft on threads": lambda position: position.perft(12, threads=2),
    "solve": lambda position: position.solve("#9"),
    "best": lambda position: position.best(seconds=600),
    "match": lambda position: position.match(100_000, threads=2),
}


@pytest.mark.parametrize("name", LONG_CALLS)
def test_a_long_call_lets_other_threads_run_and_stops_at_ctrl_c(name: str) -> None:
    position = Game("chess").position()
    before = threading.active_count()
    timer = threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT))
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        LONG_CALLS[name](position)
    signal.signal(signal.SIGINT, handler)
    deadline = time.monotonic() + 60
    while threading.active_count() > before:
        assert time.monotonic() < deadline, "the call is still running"
        time.sleep(0.01)
    assert position == Game("chess").position()


def count_after(position: Position, move: Move) -> tuple[Move, int]:
    position.push(move)
    return move, position.perft(3)


def test_perft_is_spread_over_new_processes() -> None:
    position = Game.parse("game mine extends chess\n").position()
    moves = position.legal_moves()
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        counts = dict(pool.starmap(count_after, [(position, move) for move in moves], chunksize=1))
        with pytest.raises(boardgraph.InputError) as caught:
            pool.apply(Game.parse, ("game bad extends chess\nbord square 3x3\n",))
    assert set(counts) == set(moves)
    assert sum(counts.values()) == 197281
    assert caught.value.line == 2
