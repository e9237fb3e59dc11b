import pickle

import pytest

import gol_lab
from gol_lab import BuildError, Pattern


def test_a_part_has_its_ports_as_data():
    snark = gol_lab.part("snark")
    assert (snark.name, snark.delay, snark.repeat_time, snark.input.heading) == ("Snark", 45, 43, "NW")
    (output,) = snark.outputs
    assert (snark.pattern | snark.input.pattern)[output.generation] == snark.pattern | output.pattern
    assert [len(part.spare_gliders) for part in gol_lab.parts() if part.id == "fx119"] == [3]


def test_a_turned_part_has_turned_ports():
    snark = gol_lab.part(Pattern("snark").transform("rot90"))
    assert snark.input.heading == "NE"
    assert (snark.pattern | snark.input.pattern)[45] == snark.pattern | snark.outputs[0].pattern


def test_oscillators_and_guns_have_their_period():
    loop, gun = gol_lab.build_oscillator(2027), gol_lab.build_gun(365)
    assert loop.pattern[2027] == loop.pattern
    assert gun.pattern[365].population == gun.pattern.population + 5
    assert {part.name for part in gun.pattern.identify().parts} == {part.name for part in gun.parts}
    assert pickle.loads(pickle.dumps(gun)) == gun


def test_a_chain_is_a_part_of_a_longer_one():
    chain = gol_lab.build_chain(["syringe", gol_lab.part("fx77")])
    longer = gol_lab.build_chain([chain.pattern, "r64"])
    assert longer.pattern == gol_lab.build_chain(["syringe", "fx77", "r64"]).pattern
    assert longer.pattern[longer.arrival] & longer.outputs[0].pattern == longer.outputs[0].pattern


def test_a_route_arrives_on_time_or_says_why_not():
    glider = Pattern("glider")
    target = glider.move_to(101, 0)
    assert gol_lab.build_route(glider, target, arrival=2001).pattern[2001] & target == target
    for options, reason in [({"period": 50}, "colour"), ({"period": 30}, "repeat time"), ({"arrival": 9}, "timing")]:
        with pytest.raises(BuildError) as refusal:
            gol_lab.build_route(glider, target, **options)
        assert pickle.loads(pickle.dumps(refusal.value)).reason == reason


def test_a_stated_period_holds_or_breaks():
    assert Pattern("pulsar").identify(period=3).breaks_at is None
    assert Pattern("pulsar").identify(period=4).breaks_at.generation == 4
    assert Pattern("lidka").identify(100).next_budget.budget == 1000


def test_a_ship_steps_back():
    assert Pattern("glider").rewind(5)[5] == Pattern("glider")
    with pytest.raises(ValueError, match="can step back"):
        Pattern("acorn").rewind(1)
