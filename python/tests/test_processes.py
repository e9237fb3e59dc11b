"""Tests pickles, processes, threads and Ctrl+C."""

import multiprocessing
import operator
import pickle
import signal
import threading

import pytest

import gol_lab
from gol_lab import Pattern

TABLE = "@RULE Spread\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:permute\n0,1,0,0,0,2\n"
SOUP = Pattern.random(256, seed=1, edge="wrap")
# Each of these calls would go on for days.
ENDLESS = {
    "advance": lambda: SOUP.with_rule("B34/S34")[10**12],
    "populations": lambda: SOUP.with_rule("B34/S34").populations(10**8),
    "identify": lambda: SOUP.with_rule("B34/S34").identify(10**15),
    "render": lambda: SOUP.with_rule("B34/S34").render(generations=10**12),
    "search": lambda: gol_lab.search("a", 10**12),
}


def test_patterns_cross_to_a_fresh_process_and_back():
    patterns = [
        Pattern(),
        Pattern("glider")[3].shift(10**30, -5),
        Pattern("gosper-gun")[10**21],
        Pattern("A!", rule=TABLE)[1],
        Pattern("2o$o!", rule="B03/S23")[1],
        Pattern("glider", rule="LifeHistory:K20*,10")[30],
        Pattern("bosco"),
    ]
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        later = pool.map(operator.itemgetter(3), patterns)
        assert pool.map(hash, patterns) == list(map(hash, patterns))
    assert [(it, it.generation, it.name) for it in later] == [(it[3], it.generation + 3, it.name) for it in patterns]
    assert len({*patterns, *(it[0] for it in patterns)}) == len(patterns)


def test_answers_pickle_too():
    ash = Pattern("r-pentomino")[1103]
    matches = ash.find(Pattern("glider"), any_orientation=True, any_phase=True)
    census = gol_lab.search("a", 1, symmetry="D8_1")
    for answer in (ash.identify(), census, matches, ash.bounds, Pattern("block").render("gif")):
        copy = pickle.loads(pickle.dumps(answer))
        assert (copy, repr(copy)) == (answer, repr(answer))


def test_a_pickle_of_the_first_release_opens():
    stored = b"cgol_lab\nPattern\n(V#CXRLE Pos=1,1 Gen=4\\u000ax = 3, y = 3, rule = B3/S23\\u000abo$2bo$3o!\\u000a\ntR."
    assert pickle.loads(stored) == Pattern("glider")[4]
    assert Pattern.__module__ == "gol_lab"


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="there is no fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_fork_does_not_wait_for_threads_that_it_lacks():
    large = Pattern.random(2048, seed=1, edge="wrap")
    expected = large[8]
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(operator.getitem, (large, 8)).get(timeout=60) == expected


@pytest.mark.parametrize("name", ENDLESS)
def test_another_thread_runs_during_a_long_call_and_can_interrupt_it(name):
    # A shell starts its background jobs with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        ENDLESS[name]()
    assert Pattern("glider")[4].population == 5


def test_the_memory_limit_holds_until_it_is_lifted():
    large = Pattern.random(4096, seed=1)
    gol_lab.configure(memory=2**20)
    try:
        with pytest.raises(MemoryError, match="memory"):
            large[1]
    finally:
        gol_lab.configure()
    assert large[1]
