import pickle

import pytest

from gol_lab import Pattern, build_recipe, check_recipe, collide, part, solve_catalysts


def test_a_recipe_leaves_its_object_and_passes_the_check():
    eater = Pattern("eater").move_to(30, -8)
    recipe = build_recipe(eater)
    assert (recipe.gliders, recipe.pattern[recipe.done_at]) == (2, eater)
    assert [left.name for left in recipe.stages[0].objects] == ["eater"]
    verdict = check_recipe(recipe.pattern, "eater")
    assert (verdict.from_afar, verdict.makes_object, verdict.done_at) == (True, True, recipe.done_at)
    assert pickle.loads(pickle.dumps(recipe)) == recipe


def test_a_recipe_may_start_from_an_object_or_not_be_found():
    assert build_recipe("ship", start="pond").gliders == 1
    assert build_recipe("loafer", time_limit=0) is None
    with pytest.raises(ValueError, match="does not repeat"):
        build_recipe("acorn")
    with pytest.raises(ValueError, match="time limit"):
        build_recipe("block", time_limit=-1)


def test_catalysts_are_grouped_and_a_converter_is_a_part():
    found = solve_catalysts("herschel", "block", count=2, recovery=20, want="glider")
    cleanest = found.outcomes[0]
    assert (found.status, cleanest.summary, len(cleanest.solutions)) == ("found", "a glider", cleanest.count)
    best = cleanest.solutions[0]
    assert best.pattern - best.catalysts == Pattern("herschel")
    assert best.is_part
    assert part(best.pattern).outputs[0].signal == "glider"


def test_each_catalyst_may_have_its_own_recovery():
    counts = [
        sum(outcome.count for outcome in solve_catalysts("herschel", ["block", "eater"], recovery=times).outcomes)
        for times in (20, [20, 20], (20, 0))
    ]
    assert counts[0] == counts[1] > counts[2] > 0
    with pytest.raises(ValueError, match="one for each"):
        solve_catalysts("herschel", recovery=[1, 2, 3])


def test_a_collision_says_when_something_active_appears():
    first = collide("glider", "glider", want="pi-heptomino")[0]
    assert first.pattern[first.appears_at].population == 7
