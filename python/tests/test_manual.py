"""Tests the examples that the manual and the package show, and the licences that the package carries."""

import doctest
import importlib.metadata
import re
import subprocess
import sys
from pathlib import Path

import pytest

import gol_lab

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["docs/python.md", "README.md", "python/README.md"])
def test_a_page_tells_the_truth(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A fence would pass for the last line of a result.
    text = re.sub(r"^```.*$", "", (ROOT / page).read_text(encoding="utf-8"), flags=re.MULTILINE)
    failed, tried = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page, page, 0))
    assert tried > 0
    assert failed == 0


def test_the_docstring_tells_the_truth():
    assert tuple(doctest.testmod(gol_lab)) == (0, 2)


def test_both_surveys_agree_with_a_plain_run():
    pytest.importorskip("dask.bag")
    printed = [
        subprocess.check_output([sys.executable, ROOT / "examples" / f"survey_{kind}.py"], text=True, timeout=100)
        for kind in ("multiprocessing", "dask")
    ]
    assert printed[0] == printed[1]
    alive = gol_lab.Pattern.random(128, seed=1, rule="HighLife", edge="wrap")[200].population / 128**2
    assert re.search(rf"^B36/S23:T128,128 +{alive:.1%} ", printed[0], re.MULTILINE)


def test_the_package_carries_the_licences_of_the_project():
    carried = {file.name: file.read_text() for file in importlib.metadata.files("gol-lab") if "licenses" in file.parts}
    assert carried == {name: (ROOT / name).read_text() for name in ("LICENSE-APACHE", "LICENSE-MIT")}
