"""Tests the conversions to and from NumPy arrays against NumPy's own arithmetic."""

import numpy as np
import pytest

from gol_lab import Pattern, TooLargeError


def stepped(board):
    square = sum(np.roll(board, (dy, dx), (0, 1)) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
    return ((square == 3) | ((square == 4) & (board == 1))).astype(np.uint8)


@pytest.mark.parametrize("shape", [(5, 3), (16, 16), (33, 70), (64, 17)])
def test_a_torus_runs_turns_and_rolls_as_its_array_does(shape):
    boards = [np.random.default_rng(1).integers(0, 2, shape, np.uint8)]
    for _ in range(12):
        boards.append(stepped(boards[-1]))
    torus = Pattern.from_numpy(boards[0], edge="wrap")
    assert np.array_equal(torus.frames(12, step=3), boards[::3])
    assert torus.populations(12).tolist() == [board.sum() for board in boards]
    assert np.array_equal(torus.transform("rot90"), np.rot90(boards[0], -1))
    assert np.array_equal(torus.shift(100, -3), np.roll(boards[0], (-3, 100), (0, 1)))
    assert Pattern.from_numpy(boards[0], rule=torus.rule) == torus


def test_any_kind_of_array_gives_the_same_cells():
    board = np.random.default_rng(2).integers(0, 4, (20, 35))
    expected = {(x, y): state for (y, x), state in np.ndenumerate(board) if state}
    doubled = board.repeat(2, axis=1)
    for array in (
        board,
        board.tolist(),
        board.astype(float),
        np.asfortranarray(board),
        doubled[:, ::2],
        board.astype(">i4"),
    ):
        pattern = Pattern.from_numpy(array, rule="WireWorld")
        assert pattern.states() == expected
        assert np.array_equal(pattern.to_numpy((0, 0, 35, 20)), board)
    assert Pattern.from_numpy(board > 0).cells() == list(expected)


@pytest.mark.parametrize(
    ("array", "words"),
    [
        ([[0, 0], [0, -1]], "row 1, column 1 holds -1"),
        ([[0, 256]], "holds 256"),
        ([[0.5]], "holds 0.5"),
        ([[np.nan]], "holds nan"),
        ([[0, 255]], r"\(1, 0\) is in state 255"),
        ([0, 1], r"shape \(2,\)"),
        ([["O"]], "numbers or booleans"),
    ],
)
def test_what_is_no_board_is_refused(array, words):
    with pytest.raises(ValueError, match=words):
        Pattern.from_numpy(array)


def test_frames_on_the_plane_cover_the_whole_run():
    glider = Pattern("glider").shift(-50, 9)
    assert np.array_equal(glider.frames(8), [glider[n].to_numpy((-50, 9, 5, 5)) for n in range(9)])
    assert Pattern("o!").frames(2).tolist() == [[[1]], [[0]], [[0]]]
    assert Pattern().to_numpy().shape == (0, 0)


def test_populations_may_pass_64_bits():
    assert Pattern("gosper-gun").populations(10**21, step=10**21).tolist() == [36, 166_666_666_666_666_666_713]


def test_a_huge_array_is_refused_before_it_is_made():
    gun = Pattern("gosper-gun")
    for make in (
        gun[10**6].to_numpy,
        lambda: gun.to_numpy((0, 0, 10**5, 10**5)),
        lambda: gun.frames(10**9),
        lambda: gun.on_board(4096).frames(1000),
        lambda: gun.populations(10**12),
    ):
        with pytest.raises(TooLargeError, match="too many for an array"):
            make()


def test_an_array_is_always_a_copy():
    glider = Pattern("glider")
    assert np.asarray(glider, dtype=bool).dtype == bool
    assert glider.__array__(copy=True).sum() == 5
    with pytest.raises(ValueError, match="copy=False"):
        glider.__array__(copy=False)
