"""Tests finding patterns to order."""

import pickle

import pytest

from gol_lab import Pattern, merge_solved, solve


def test_a_parent_becomes_its_target_in_its_rule_and_place():
    target = Pattern("text:HI", "HighLife").shift(10**30, -7)
    (parent,) = solve("parent", target, generations=2).solutions
    assert parent[2] == target


def test_each_kind_takes_its_keywords():
    assert solve("oscillator", period=3, box=(5, 5)).status == "none"
    assert solve("spaceship", speed="c/4 diagonal", box=[4, 4], fewest=True).solutions[0].population == 5
    assert solve("spaceship", speed="c/2", period=4, width=5).status == "found"
    assert solve("still-life", box=(5, 5), densest=True, symmetry="mirror").solutions[0].population == 16
    assert solve("still-life", like="OO?\n???", fewest=True).solutions[0].population == 4
    assert solve("parent", "o!", margin=0, box_only=True, rule="B3/S").status == "none"


def test_a_time_limit_leaves_a_result_that_pickles():
    result = solve("oscillator", period=19, box=(20, 20), time_limit=0)
    assert (result.status, result.solutions) == ("stopped", ())
    assert pickle.loads(pickle.dumps(result)) == result


def test_shards_add_up(tmp_path):
    files = [tmp_path / "1.json", tmp_path / "2.json"]
    for number, file in enumerate(files, 1):
        solve("still-life", cells=7, all=True, shard=(number, 2), resume=file)
    assert merge_solved(files) == solve("still-life", cells=7, all=True)


@pytest.mark.parametrize(
    ("arguments", "keywords", "cause"),
    [
        (["gun"], {}, "the kind is one of"),
        (["parent"], {}, "needs the pattern"),
        (["oscillator"], {}, "needs a period"),
        (["oscillator"], {"period": 2, "speed": "c/2"}, "only a spaceship"),
        (["oscillator"], {"period": -2}, "period"),
        (["still-life"], {"margin": 1}, "only a parent"),
        (["still-life"], {"rule": "B3/S23:T9,9"}, "no board"),
        (["still-life"], {"time_limit": -1}, "time limit"),
    ],
)
def test_a_slip_is_named(arguments, keywords, cause):
    with pytest.raises(ValueError, match=cause):
        solve(*arguments, **keywords)
