"""Misuse raises an exception, and never ends the interpreter."""

import contextlib
import gc
import pickle
import random
import sys
import threading
from collections.abc import Callable
from typing import Any

import numpy as np
import pytest

import boardgraph
from boardgraph import Board, Game, Move, MoveList, Player, Position, _core
from boardgraph.learn import Batch, Encoding


def test_a_move_that_is_no_longer_legal_is_refused() -> None:
    position = Game("chess").position()
    move = position.parse_move("e2e4")
    position.push(move)
    for call in (position.push, position.san, position.changes, position.stages):
        with pytest.raises(boardgraph.IllegalMoveError, match="e2e4"):
            call(move)
    assert position.played() == ["e2e4"]


def test_a_move_of_another_game_is_refused() -> None:
    move = Game("atomic").position().parse_move("e2e4")
    position = Game("chess").position()
    with pytest.raises(boardgraph.ArgumentError, match="another Game"):
        position.push(move)
    assert move not in position.legal_moves()
    assert position != Game("atomic").position()
    for call in (Player(Game("atomic")).choose, Encoding("atomic").mask, Encoding("go").observe):
        with pytest.raises(boardgraph.ArgumentError):
            call(position)
    with pytest.raises(boardgraph.ArgumentError):
        Batch("atomic", 1, start=position)


def test_moves_keep_their_names_whatever_becomes_of_their_position() -> None:
    rolls = random.Random(1)
    position = Game.parse("game g extends atomic\n").position()
    kept: list[tuple[MoveList, list[str]]] = []
    for _ in range(600):
        moves, roll = position.legal_moves(), rolls.random()
        if rolls.random() < 0.3:
            kept.append((moves, sorted(map(str, position.copy().legal_moves()))))
        if moves and roll < 0.6:
            position.push(rolls.choice(moves))
        elif roll < 0.97 or not moves:
            with contextlib.suppress(IndexError):
                position.pop()
        else:
            position.set_piece_at("d5", ("white", "knight"))
        if kept and rolls.random() < 0.1:
            del kept[rolls.randrange(len(kept))]
    del position
    gc.collect()
    assert len(kept) > 50
    assert all(sorted(map(str, moves)) == names for moves, names in kept)


def test_objects_cannot_be_used_before_they_are_made() -> None:
    for cls in (Position, Move, MoveList, _core.Handle, _core.Position):
        with pytest.raises(TypeError):
            object.__new__(cls)
        with pytest.raises(TypeError):
            cls.__new__(cls)
    for cls in (Game, Board, Player, Encoding, Batch, boardgraph.Reader):
        blank = cls.__new__(cls)
        for name in (name for name in dir(cls) if not name.startswith("__")):
            with pytest.raises((AttributeError, TypeError)):
                getattr(blank, name)()
    with pytest.raises(TypeError):
        Position(Game.__new__(Game))
    for cls in (Move, MoveList, _core.Handle):
        with pytest.raises(TypeError):
            type("Child", (cls,), {})


class Annotated(Position):
    def __init__(self, game: Game) -> None:
        self.notes = ["start"]


def test_a_subclass_is_copied_and_pickled_as_itself() -> None:
    position = Annotated(Game("chess"))
    position.push("e4")
    again = pickle.loads(pickle.dumps(position))
    assert type(position.copy()) is type(again) is Annotated
    assert again == position and again.notes == ["start"]


def test_loading_a_game_again_leaves_its_positions_whole() -> None:
    game = Game.parse("game g extends chess\n")
    position = game.position()
    game.__init__("go")
    gc.collect()
    assert position.perft(2) == 400
    assert position.piece_at(80) is None


def run_together(*jobs: Callable[[], object], times: int) -> list[Exception]:
    errors = []

    def repeat(job: Callable[[], object]) -> None:
        for _ in range(times):
            try:
                job()
            except Exception as error:
                errors.append(error)

    threads = [threading.Thread(target=repeat, args=(job,)) for job in jobs]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    sys.setswitchinterval(interval)
    return errors


def test_a_position_may_change_while_another_thread_counts_from_it() -> None:
    position, counts = Game("chess").position(), set()

    def change() -> None:
        for _ in range(50):
            position.push("e4")
            position.pop()

    assert not run_together(lambda: counts.add(position.perft(3)), change, times=100)
    assert counts <= {8902, 13160}


def test_a_player_or_a_batch_that_is_in_use_refuses_a_second_thread() -> None:
    position, batch = Game("chess").position(), Batch("chess", 2000)
    player = Player(position.game)
    for job in (lambda: player.choose(position, nodes=5000), batch.observe):
        errors = run_together(job, job, times=20)
        assert errors and all("another thread" in str(error) for error in errors)


def test_wrong_arrays_are_refused() -> None:
    batch = Batch("chess", 4)
    step, good = batch.step(None), batch.observe()
    frozen = good.copy()
    frozen.flags.writeable = False
    askew = np.zeros(good.nbytes + 1, np.uint8)[1:].view(np.float32)
    wrong = [good[:3], good.astype(np.float64), good.astype(">f4"), good.T, frozen, askew, b"", 0]
    for out in wrong:
        with pytest.raises((TypeError, ValueError, BufferError)):
            batch.observe(out=out)
    for field in step._fields:
        with pytest.raises(ValueError):
            batch.step(None, out=step._replace(**{field: getattr(step, field)[:3]}))
    legal = batch.sample().astype(np.int64)
    for actions in (legal[:3], [legal], legal + 0.0, legal > 0, legal + 2**32, -legal, "abcd", 7):
        with pytest.raises((TypeError, ValueError)):
            batch.step(actions)
    assert np.array_equal(batch.observe(), good)


def strange_values() -> list[Any]:
    game = Game("crazyhouse")
    position, batch = game.position("startpos moves e4"), Batch(game, 2)
    objects = [game, game.board, Player(game), batch, batch.encoding, boardgraph.parse_pgn("*")]
    return [
        *(None, True, 0, 1, 2, -1, -(2**31), 2**31 - 1, 2**64, 0.5, float("nan")),
        *("", "e7e5", "a1", "white", "pawn", "\0", "\ud800", "é" * 999, b"", b"\xff", (), ("a", 1)),
        *(Position, position, position.legal_moves(), position.legal_moves()[0], bytearray(b"\1")),
        *(np.zeros(2, np.int64), np.zeros(2, np.int32), np.zeros(1), np.zeros((2, 2), np.bool_)),
        *objects,
        *(thing._handle for thing in objects),
    ]


def test_no_arguments_crash_a_native_function() -> None:
    """Arguments are kept while they get past more of a function's checks, and so reach its work."""
    rolls, values, returned = random.Random(1), strange_values(), set()
    endless = {"perft", "match", "player_choose", "batch_new"}
    functions = [
        f for name, f in vars(_core).items() if type(f) is type(len) and name not in endless
    ]
    for function in functions:
        for size in range(8):
            arguments, seen = rolls.choices(values, k=size), set()
            for _ in range(1500 if size else 1):
                trial = list(arguments)
                if trial:
                    trial[rolls.randrange(size)] = rolls.choice(values)
                try:
                    function(*trial)
                    returned.add(function)
                    arguments = trial
                except SystemError:
                    raise
                except Exception as error:
                    if "takes exactly" in str(error):
                        break
                    if (check := str(error)[:18]) not in seen:
                        seen.add(check)
                        arguments = trial
    assert len(returned) > len(functions) / 2


def test_numbers_out_of_range_are_refused() -> None:
    position = Game("crazyhouse").position()
    calls: list[Callable[[int], object]] = [
        position.perft,
        position.piece_at,
        position.attackers,
        Encoding(position.game).action,
        Batch(position.game, 1).position,
        Batch(position.game, 1).reset,
        lambda n: position.set_hand("white", "pawn", n),
        lambda n: position.perft(1, threads=n),
        lambda n: position.best(depth=-abs(n)),
        lambda n: position.match(-abs(n)),
        lambda n: Batch(position.game, -abs(n)),
        lambda n: position.game.board.resolve("a1", (n * 9999, 0)),
    ]
    for call in calls:
        for number in (-1, 2**31 - 1, 2**70):
            with pytest.raises((boardgraph.Error, IndexError, OverflowError)):
                call(number)
