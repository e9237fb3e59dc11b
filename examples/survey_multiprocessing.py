"""Which neighbours of Life keep a soup alive? One process for each core tries a share of the rules."""

from multiprocessing import Pool

from gol_lab import Pattern, configure

SIDE = 128
GENERATIONS = 200


def neighbours_of_life() -> list[str]:
    """Returns the rules that differ from B3/S23 in one count."""

    def toggled(counts: str, count: int) -> str:
        return "".join(sorted(set(counts) ^ {str(count)}))

    births = [f"B{toggled('3', count)}/S23" for count in range(1, 9)]
    return births + [f"B3/S{toggled('23', count)}" for count in range(9)]


def starts() -> list[Pattern]:
    """Returns the same soup in each rule."""
    return [Pattern.random(SIDE, seed=1, rule=rule, edge="wrap") for rule in neighbours_of_life()]


def outcome(start: Pattern) -> Pattern:
    # The processes already fill the cores.
    configure(threads=1)
    return start[GENERATIONS]


def report(ends: list[Pattern]) -> None:
    print(f"{'rule':<22}{'alive':>7}{'changing':>10}")
    for end in sorted(ends, key=lambda end: -end.population):
        alive, changing = (cells.population / SIDE**2 for cells in (end, end ^ end[2]))
        print(f"{end.rule:<22}{alive:>7.1%}{changing:>10.1%}")


if __name__ == "__main__":
    with Pool() as pool:
        report(pool.map(outcome, starts()))
