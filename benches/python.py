"""Times the Python package beside python-lifelib, NumPy and SciPy, and checks that all agree.

pip install ./python python-lifelib scipy && python benches/python.py
"""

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
COLLISION_GENERATIONS = 256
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


def collisions(make: Maker) -> Callable[[], object]:
    """Fires a glider at five objects and five gliders, on ten lanes and from a hundred distances."""
    glider = make(GLIDER)
    targets = [make(rle) for rle in TARGETS] + [make("3o$o$bo!")[phase] for phase in range(3)]
    targets += [make("bo$o$3o!")[phase].shift(4, -4) for phase in range(2)]
    places = [(away + lane, away) for away in range(12, 112) for lane in range(-5, 5)]
    return lambda: [
        (glider | target.shift(x, y))[COLLISION_GENERATIONS + 4 * y].population for target in targets for x, y in places
    ]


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


def is_installed(module: str) -> bool:
    if importlib.util.find_spec(module) is None:
        print(f"SKIPPED: {module} is not installed")
        return False
    return True


def main() -> None:
    # Each function gives a fresh maker, so that no round recalls the results of the round before.
    makers: dict[str, Callable[[], Maker]] = {"gol": lambda: Pattern}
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
    race("10,000 small collisions", "collision", 10_000, entrants(collisions))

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
