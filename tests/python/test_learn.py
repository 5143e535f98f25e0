"""Actions, arrays and batches. The C suite tests the numbering more widely."""

import pickle
import random
from pathlib import Path

import numpy as np
import pytest

import boardgraph
from boardgraph import Board, Game, Move, Position
from boardgraph.learn import SKIP, Batch, Encoding, adjacency, edge_index


def moves_by_actions(encoding: Encoding, position: Position, taken: list[int]) -> list[Move]:
    move = encoding.decode(position, taken)
    if move is not None:
        assert encoding.encode(position, move) == taken
        return [move]
    actions = np.flatnonzero(encoding.mask(position, taken))
    return [m for a in actions for m in moves_by_actions(encoding, position, [*taken, a])]


@pytest.mark.parametrize("name", [name for name in boardgraph.GAMES if name != "generic"])
def test_actions_and_legal_moves_correspond_one_to_one(name: str) -> None:
    encoding, rolls = Encoding(name), random.Random(name)
    position = encoding.game.position()
    for _ in range(rolls.randrange(30)):
        position.push(rolls.choice(position.legal_moves()))
        if position.outcome():
            position.pop()
    found = moves_by_actions(encoding, position, [])
    assert len(found) == len(position.legal_moves())
    assert set(found) == set(position.legal_moves())


def test_a_batch_agrees_with_single_positions_and_pickles_in_the_middle_of_a_move() -> None:
    batch = Batch("seirawan", 3, ply_limit=9, seed=1)
    encoding, cut_off, unfinished = batch.encoding, 0, 0
    for _ in range(30):
        twin = pickle.loads(pickle.dumps(batch))
        step = batch.step(batch.sample())
        assert all(map(np.array_equal, step, twin.step(twin.sample())))
        planes = batch.observe()
        for index in range(len(batch)):
            position, taken = batch.position(index), batch.taken(index)
            assert np.array_equal(step.masks[index], encoding.mask(position, taken))
            assert np.array_equal(planes[index], encoding.observe(position, taken))
            assert encoding.game.sides[step.sides[index]] == position.turn
            unfinished += len(taken)
        cut_off += step.truncated.sum()
    assert cut_off and unfinished


def test_a_mate_is_rewarded_and_an_illegal_action_changes_nothing() -> None:
    start = Game("chess").position("startpos moves f3 e5 g4")
    batch = Batch(start.game, 2, start=start, restart=False)
    (mate,) = batch.encoding.encode(start, "Qh4")
    with pytest.raises(boardgraph.IllegalMoveError, match="game 1"):
        batch.step([mate, 0])
    step = batch.step([SKIP, mate])
    assert step.rewards.tolist() == [[0, 0], [-1, 1]]
    assert step.terminated.tolist() == [False, True]
    assert step.masks.sum(axis=1).tolist() == [30, 0]
    assert batch.sample()[1] == SKIP
    assert batch.reset(1).masks[1, mate]
    assert batch.step(None, out=step) is step and not step.terminated.any()


def test_a_step_unpacks_in_gymnasiums_order() -> None:
    start = Game("chess").position("startpos moves f3 e5 g4")
    batch = Batch(start.game, 1, start=start)
    masks, rewards, terminated, truncated, sides = batch.step(batch.encoding.encode(start, "Qh4"))
    assert masks.sum() == 30 and rewards.tolist() == [[-1, 1]]
    assert (terminated.tolist(), truncated.tolist(), sides.tolist()) == ([True], [False], [1])


def test_a_batch_takes_a_path_and_a_numpy_seed(tmp_path: Path) -> None:
    path = tmp_path / "own.bg"
    path.write_text("game own extends chess\n")
    samples = [Batch(path, 8, seed=seed).sample() for seed in (3, np.int64(3))]
    assert np.array_equal(*samples)


def test_mistakes_with_a_batch_are_named() -> None:
    batch = Batch("chess", 2)
    games, planes, cells = batch.observe().shape
    assert batch.observe(out=np.empty((games, planes, 8, 8), np.float32))[1, 0, 0, 7] == 1
    with pytest.raises(ValueError, match="games by planes by cells"):
        batch.observe(out=np.empty((games, cells, planes), np.float32))
    with pytest.raises(TypeError, match="expected a Step"):
        batch.step(None, out=np.zeros(5))
    with pytest.raises(IndexError, match="no game -1 in a batch of 2"):
        batch.reset(-1)


def test_a_board_gives_its_adjacency() -> None:
    board = Board("square 3x3")
    ends, labels = edge_index(board)
    assert ends.shape == (2, 24) and labels.shape == (24, 2)
    matrix = adjacency(board)
    assert np.array_equal(matrix, matrix.T)
    assert [board.cells[i] for i in np.flatnonzero(matrix[board.index("a1")])] == ["b1", "a2"]


def test_the_adapter_passes_pettingzoos_own_test() -> None:
    suite = pytest.importorskip("pettingzoo.test")
    from boardgraph.pettingzoo import env

    for name in ("chess", "morris", "three-player", "hex-game"):
        suite.api_test(env(name, ply_limit=200), num_cycles=500)
