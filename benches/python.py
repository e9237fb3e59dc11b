"""Times the Python package beside python-lifelib, NumPy and SciPy, and checks that all agree.

pip install ./python python-lifelib scipy && python benches/python.py
"""

import functools
import importlib.util
import itertools
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gol_lab import Pattern

GLIDER = "bo$2bo$3o!"
TARGETS = ["2o$2o!", "3o!", "b2o$o2bo$b2o!", "2o$obo$bo!", "b2o$o2bo$bobo$2bo!"]
GUN = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
DISTANCES = [2**8, 2**12, 2**16, 10**6, 2**30]
TORUS_SIDE, TORUS_GENERATIONS = 1024, 200
ROUNDS = 3

Board = NDArray[np.uint8]
#: Makes one library's patterns from RLE. Both libraries' patterns have `shift`, `|`, `[n]` and `population`.
Maker = Callable[[str], Any]
#: Prepares a workload, and gives the part that is timed.
Entrant = Callable[[], Callable[[], object]]


def race(title: str, unit: str, count: int, entrants: dict[str, Entrant]) -> None:
    """Times the entrants in turns, and prints the best time of each. The first entrant is gol."""
    best = dict.fromkeys(entrants, float("inf"))
    results = []
    for _, (name, prepare) in itertools.product(range(ROUNDS), entrants.items()):
        work = prepare()
        began = time.perf_counter()
        results.append(work())
        best[name] = min(best[name], time.perf_counter() - began)
    if not all(np.array_equal(np.asarray(result), np.asarray(results[0])) for result in results):
        raise SystemExit(f"{title}: the results differ")
    print(title)
    for name, seconds in best.items():
        print(f"  {name:<16}{seconds:9.3f} s {seconds / count * 1e6:10.1f} us a {unit} {seconds / best['gol']:8.1f}x")


def glider_steps(make: Maker) -> Callable[[], object]:
    glider = make(GLIDER)
    return lambda: [glider[30].population for _ in range(10_000)]


def collisions(make: Maker, generations: int) -> Callable[[], object]:
    """Fires a glider at five objects and five gliders, on ten lanes and from a hundred distances."""
    glider = make(GLIDER)
    targets = [make(rle) for rle in TARGETS] + [make("3o$o$bo!")[phase] for phase in range(3)]
    targets += [make("bo$o$3o!")[phase].shift(4, -4) for phase in range(2)]
    places = [(away + lane, away) for away in range(12, 112) for lane in range(-5, 5)]
    return lambda: [
        (glider | target.shift(x, y))[generations + 4 * y].population for target in targets for x, y in places
    ]


def soups(make: Maker, generations: int) -> Callable[[], object]:
    """Runs a thousand soups of 8x8 cells."""
    squares = np.random.default_rng(1).choice(["b", "o"], (1000, 8, 8))
    starts = [make("$".join(map("".join, rows)) + "!") for rows in squares]
    return lambda: [start[generations].population for start in starts]


def guns(make: Maker, generations: int) -> Callable[[], object]:
    """Puts a block in a thousand places round the stream of a gun."""
    gun, block = make(GUN), make(TARGETS[0])
    places = [(away + lane, away) for away in range(20, 70) for lane in range(4, 24)]
    return lambda: [(gun | block.shift(x, y))[generations].population for x, y in places]


def numpy_step(board: Board) -> Board:
    rows = board + np.roll(board, 1, 0) + np.roll(board, -1, 0)
    square = rows + np.roll(rows, 1, 1) + np.roll(rows, -1, 1)
    return np.asarray((square == 3) | ((square == 4) & (board == 1))).view(np.uint8)


def scipy_step(board: Board) -> Board:
    from scipy import ndimage

    square = ndimage.convolve(board, np.ones((3, 3), np.uint8), mode="wrap")
    return np.asarray((square == 3) | ((square == 4) & (board == 1))).view(np.uint8)


def stepped(board: Board, step: Callable[[Board], Board]) -> Board:
    for _ in range(TORUS_GENERATIONS):
        board = step(board)
    return board


def fresh_gol() -> Maker:
    """Has gol forget what it has learnt, which it keeps for one rule at a time."""
    Pattern(GUN, rule="B38/S23")[10**4]
    return Pattern


def is_installed(module: str) -> bool:
    if importlib.util.find_spec(module) is None:
        print(f"SKIPPED: {module} is not installed")
        return False
    return True


def main() -> None:
    # Each function gives a fresh maker, so that no round recalls the results of the round before.
    makers: dict[str, Callable[[], Maker]] = {"gol": fresh_gol}
    if is_installed("lifelib"):
        import lifelib

        # The first use compiles lifelib, which is not timed.
        session = lifelib.load_rules("b3s23")
        makers["lifelib"] = lambda: session.lifetree(n_layers=1, memory=1000).pattern

    def entrants(workload: Callable[[Maker], Callable[[], object]]) -> dict[str, Entrant]:
        def entrant(maker: Callable[[], Maker]) -> Entrant:
            return lambda: workload(maker())

        return {name: entrant(maker) for name, maker in makers.items()}

    race("glider[30].population", "call", 10_000, entrants(glider_steps))
    for (workload, count), generations in itertools.product(
        [(collisions, 10_000), (soups, 1000), (guns, 1000)], DISTANCES
    ):
        title = f"{count:,} {workload.__name__} for {generations:,} generations"
        race(title, "run", count, entrants(functools.partial(workload, generations=generations)))

    board = Pattern.random(TORUS_SIDE, seed=1, edge="wrap").to_numpy()
    steppers: dict[str, Entrant] = {
        "gol": lambda: lambda: Pattern.from_numpy(board, edge="wrap")[TORUS_GENERATIONS].to_numpy(),
        "NumPy": lambda: lambda: stepped(board, numpy_step),
    }
    if is_installed("scipy"):
        steppers["SciPy"] = lambda: lambda: stepped(board, scipy_step)
    race(f"A {TORUS_SIDE}x{TORUS_SIDE} torus, from array to array", "generation", TORUS_GENERATIONS, steppers)


if __name__ == "__main__":
    main()
