"""Tests what an exception carries."""

import errno
import pickle

import pytest

from gol_lab import Pattern


def test_a_missing_file_raises_what_open_would(tmp_path):
    path = tmp_path / "absent" / "a.rle"
    glider = Pattern("glider")
    for call in (Pattern.load, glider.save, lambda path: glider.save(path, force=True)):
        with pytest.raises(FileNotFoundError) as caught:
            call(path)
        for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
            assert (error.errno, error.filename) == (errno.ENOENT, str(path))
            assert str(error).count("a.rle") == 1
            assert "os error" not in str(error)


@pytest.mark.parametrize(("name", "options"), [("essay.txt", {}), ("essay.png", {"scale": 2})])
def test_a_refused_save_has_a_number_and_advises_an_argument(name, options, tmp_path):
    path = tmp_path / name
    path.write_text("It was a dark and stormy night.")
    with pytest.raises(FileExistsError, match="force") as caught:
        Pattern("glider").save(path, **options)
    assert (caught.value.errno, caught.value.filename) == (errno.EEXIST, str(path))
    assert "--" not in caught.value.strerror


@pytest.mark.parametrize(
    "call",
    [
        lambda: Pattern("no-such-thing-as-this"),
        lambda: Pattern("glider", rule="NoSuchRule"),
        lambda: Pattern("x = 3, y = 1, rule = NoSuchRule\n3o!"),
        lambda: Pattern("#C Rule: 3/23\n3o!"),
        lambda: Pattern("0 1 0\n1 1\n0 1 0 1\n"),
        lambda: Pattern("0 2 0\n1 1 7\n0 1 0\n"),
        lambda: Pattern("glider").render(scale=100_000),
        lambda: Pattern("gosper-gun")[10**9].render(scale=4),
    ],
)
def test_advice_names_no_flag_or_command(call):
    with pytest.raises(ValueError, match=r"\w") as caught:
        call()
    assert " --" not in str(caught.value)
    assert "`gol " not in str(caught.value)
