"""Tests patterns against plain sets of cells, and against known answers."""

import dataclasses
import operator
import pickle
import random
from collections import Counter
from pathlib import Path

import pytest

import gol_lab
from gol_lab import Pattern

TURNS = {
    "identity": lambda x, y: (x, y),
    "rot90": lambda x, y: (-y, x),
    "rot180": lambda x, y: (-x, -y),
    "rot270": lambda x, y: (y, -x),
    "flipx": lambda x, y: (-x, y),
    "flipy": lambda x, y: (x, -y),
    "transpose": lambda x, y: (y, x),
    "antitranspose": lambda x, y: (-y, -x),
}


def stepped(cells):
    counts = Counter((x + dx, y + dy) for x, y in cells for dx in (-1, 0, 1) for dy in (-1, 0, 1))
    return {cell for cell, count in counts.items() if count == 3 or (count == 4 and cell in cells)}


@pytest.mark.parametrize("seed", range(30))
def test_the_algebra_is_that_of_sets(seed):
    chance = random.Random(seed)
    far = chance.choice([0, -(2**63), 2**63 - 5, 10**30])
    a, b = ({(far + chance.randint(-12, 12), chance.randint(-12, 12)) for _ in range(200)} for _ in "ab")
    first, second = Pattern(a), Pattern(b)
    for combine in (operator.or_, operator.and_, operator.sub, operator.xor):
        assert set(combine(first, second)) == combine(a, b)
    for name, turn in TURNS.items():
        assert set(first.transform(name)) == {turn(*cell) for cell in a}
    assert set(first.shift(-far, 7)) == {(x - far, y + 7) for x, y in a}
    assert set(first.crop(far - 3, 0, 9, 5)) == {(x, y) for x, y in a if -3 <= x - far < 6 and 0 <= y < 5}
    assert set(first[2]) == stepped(stepped(a))
    assert [cell in first for cell in b] == [cell in a for cell in b]
    assert (first.population, first.bounds.x) == (len(a), min(x for x, _ in a))


@pytest.mark.parametrize(("x", "populations"), [(33, [49, 49]), (32, [81, 131])])
def test_an_eater_stops_the_gun_only_from_the_right_place(x, populations):
    both = Pattern("gosper-gun") | Pattern("2o$obo$2bo$2b2o!").shift(x, 19)
    assert [both[300].population, both[600].population] == populations


def test_a_huge_pattern_is_counted_but_not_listed():
    stream, glider = Pattern("gosper-gun")[10**21], Pattern("glider")
    rest = stream.replace(glider, Pattern(), any_phase=True)
    assert rest.population + 5 * stream.count(glider, any_phase=True) == 166_666_666_666_666_666_713
    for listing in (stream.cells, stream.objects, stream.to_numpy, lambda: stream.find(glider, any_phase=True)):
        with pytest.raises(gol_lab.TooLargeError, match="too many"):
            listing()


def test_a_match_says_how_to_make_its_copy():
    ash, glider = Pattern("r-pentomino")[1103], Pattern("glider")
    matches = ash.find(glider, any_orientation=True, any_phase=True)
    copies = {glider[match.phase].transform(match.transform).move_to(*match) for match in matches}
    assert len(copies) == 6
    assert copies < set(ash.objects())


def test_an_answer_has_counts_as_ints():
    answer = Pattern("acorn").identify()
    assert (answer.kind, answer.settles_at, answer.population, answer.peak_at) == ("settles", 5206, 633, 4408)
    assert str(answer).startswith("Settles at generation 5206")
    assert Pattern("glider").identify().displacement == (1, 1)


@pytest.mark.parametrize(
    "pattern",
    [
        *map(Pattern, ["pulsar", "glider", "gosper-gun", "space-rake", "diehard", "wireworld-clock"]),
        Pattern("glider", rule="Life:P30,30"),
        Pattern("gosper-gun") | Pattern("eater").shift(33, 19),
    ],
    ids=repr,
)
def test_no_number_of_an_answer_is_left_as_text(pattern):
    def leaves(value):
        if isinstance(value, tuple):
            return [leaf for item in value for leaf in leaves(item)]
        return [value]

    texts = [leaf for leaf in leaves(dataclasses.astuple(pattern.identify())) if isinstance(leaf, str)]
    assert texts
    assert not [text for text in texts if text.lstrip("-").isdigit()]


def test_states_and_boards_are_kept():
    wire = Pattern({(0, 0): 1, (1, 0): 3, (2, 0): 3}, rule="WireWorld")
    assert wire[1].states() == {(0, 0): 2, (1, 0): 1, (2, 0): 3}
    torus = Pattern("glider").on_board(30)
    assert (torus[120], torus.rule, torus.on_plane()) == (torus, "B3/S23:T30,30", Pattern("glider"))
    with pytest.warns(UserWarning, match="left out"):
        assert wire.with_rule("Life").cells() == [(0, 0)]


def test_a_turn_that_the_rule_minds_is_warned_of():
    with pytest.warns(UserWarning, match="tells directions apart"):
        Pattern("2o$o!", rule="B2/S34H").transform("rot90")


def test_a_search_is_the_sum_of_its_shards():
    whole = gol_lab.search("demo", 4, symmetry="D8_1")
    shards = [gol_lab.search("demo", 4, symmetry="D8_1", shard=(number, 3)) for number in (1, 2, 3)]
    assert gol_lab.merge(shards).json == whole.json
    with pytest.raises(ValueError, match="missing shard 3/3"):
        gol_lab.merge(shards[:2])


def test_every_field_of_a_saved_search_is_read():
    result = gol_lab.merge([(Path(__file__).parents[2] / "tests/samples/search-v2.json").read_text()])
    assert (result.symmetry, result.growth[0].name, result.growth[0].numbers) == ("stdin", "p30 gun", (0,))
    assert result.soup(result.growth[0].samples[0]).population == 40


def test_collisions_are_patterns_with_their_outcomes():
    found = gol_lab.collide(Pattern("glider"), "block", want="nothing", budget=60)
    assert [collision.objects for collision in found] == [(), (), ()]
    assert [bool(found[0].pattern[found[0].settles_at + late]) for late in (-1, 0)] == [True, False]
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize(
    ("mistake", "exception", "words"),
    [
        (lambda: Pattern("x = 3, y = 1\n3o$?!"), ValueError, "line 2"),
        (lambda: Pattern("glider", rule="B9/S"), ValueError, "B9"),
        (lambda: Pattern("glider.rle"), ValueError, "load"),
        (lambda: Pattern.load("absent.rle"), FileNotFoundError, "cannot read.*absent.rle"),
        (lambda: Pattern([[0, 1, 0], [1, 1, 1]]), TypeError, "from_numpy"),
        (lambda: Pattern({(0, 0): 2}), ValueError, r"\(0, 0\) is in state 2"),
        (lambda: Pattern("glider")[-1], ValueError, "negative"),
        (lambda: Pattern("glider")[1e6], TypeError, "whole number"),
        (lambda: Pattern("glider").transform("rot45"), ValueError, "rot90"),
        (lambda: Pattern("glider").find("block"), TypeError, "expected a Pattern"),
        (lambda: Pattern("glider") | Pattern("block", rule="HighLife"), ValueError, "rules differ"),
        (lambda: Pattern("gosper-gun").on_board(10), ValueError, "larger than its 10x10 board"),
        (lambda: Pattern.random(10, percent=101), ValueError, "percentage"),
        (lambda: Pattern.random(10, edge="round"), ValueError, "wrap, dead or infinite"),
        (lambda: Pattern.random(10**6), gol_lab.TooLargeError, "too large"),
        (lambda: gol_lab.search("a", 5, rule="WireWorld"), ValueError, "two states"),
    ],
)
def test_a_mistake_is_named(mistake, exception, words):
    with pytest.raises(exception, match=words):
        mistake()
