"""Tests saving, pictures and notebooks."""

import base64
import re

import pytest

from gol_lab import Pattern


@pytest.mark.parametrize("name", ["a.rle", "a.mc", "a.mc.gz"])
def test_a_saved_pattern_loads_as_it_was(name, tmp_path):
    pattern = Pattern("acorn", rule="HighLife")[50].shift(-7, 10**20)
    pattern.save(tmp_path / name)
    loaded = Pattern.load(tmp_path / name)
    assert (loaded, loaded.generation, loaded.name) == (pattern, 50, "Acorn")


def test_what_a_format_loses_is_a_warning(tmp_path):
    with pytest.warns(UserWarning, match="rule"):
        Pattern("glider", rule="HighLife").save(tmp_path / "a.csv")


@pytest.mark.parametrize(("name", "options"), [("essay.txt", {}), ("essay.png", {}), ("essay.png", {"scale": 2})])
def test_another_kind_of_file_is_replaced_only_by_force(name, options, tmp_path):
    glider, path = Pattern("bo$2bo$3o!"), tmp_path / name
    path.write_text("It was a dark and stormy night.")
    with pytest.raises(FileExistsError, match="something other than a pattern"):
        glider.save(path, **options)
    assert path.read_text().endswith("night.")
    glider.save(path, force=True, **options)
    assert Pattern.load(path).population == 5


def test_a_picture_has_its_format_and_its_options(tmp_path):
    glider = Pattern("glider")
    for format, start in [("png", b"\x89PNG"), ("svg", b"<svg"), ("gif", b"GIF")]:
        glider.save(tmp_path / f"a.{format}", dark=True)
        assert (tmp_path / f"a.{format}").read_bytes() == glider.render(format, dark=True) != glider.render(format)
        assert glider.render(format).startswith(start)
    size = glider.render(area=(0, 0, 5, 3), scale=4)[16:24]
    assert size == (20).to_bytes(4, "big") + (12).to_bytes(4, "big")
    with pytest.raises(TypeError, match="colour"):
        glider.render(colour="red")
    with pytest.raises(ValueError, match="png, svg or gif"):
        glider.save(tmp_path / "b.rle", scale=2)
    assert not (tmp_path / "b.rle").exists()


def test_a_notebook_shows_a_pattern_and_its_name_stays_text():
    def image(page):
        return base64.b64decode(re.search(r'base64,([^"]*)"', page)[1])

    named = Pattern("pulsar").with_name('"><script>alert(1)</script>')
    assert "<script" not in named._repr_html_()
    assert image(named._repr_html_()) == named._repr_png_() == named.render()
    assert image(named.animate()._repr_html_()) == named.render("gif")
    assert "166,666,666,666,666,666,713 cells" in Pattern("gosper-gun")[10**21]._repr_html_()
    assert "0 cells" in Pattern()._repr_html_()
