import numpy as np
import pytest

from optprec_core.comparison.datasets import PAPER_SETS, MissingDataError, load_paper_set
from tests.support import uci


@pytest.fixture(autouse=True)
def cache(tmp_path):
    with uci.offline(tmp_path / "cache"):
        yield tmp_path / "cache"


@pytest.fixture
def mirror(cache, public_data):
    with uci.mirror(public_data / "paper") as server:
        yield server


@pytest.mark.parametrize(
    ("name", "shape", "positives"),
    [("Imports85", (159, 25), 71), ("Glass", (214, 9), 70), ("Sonar", (208, 60), 111)],
)
def test_a_set_is_fetched_on_request_only_and_once(mirror, name, shape, positives):
    with pytest.raises(MissingDataError, match=r"not on this computer.*OPTPREC_DATA"):
        load_paper_set(name)
    assert mirror.requests == []
    data = load_paper_set(name, download=True)
    assert (data.X.shape, data.y.sum()) == (shape, positives)
    assert (load_paper_set(name).X == load_paper_set(name, download=True).X).all()
    assert mirror.requests == [f"/{PAPER_SETS[name].address}"]


@pytest.mark.parametrize("subfolder", ["", "paper"])
def test_the_named_folder_agrees_with_numpys_reader(monkeypatch, public_data, subfolder):
    monkeypatch.setenv("OPTPREC_DATA", str(public_data / subfolder))
    data = load_paper_set("Glass", download=True)
    read = np.loadtxt(public_data / "paper" / "glass.data", delimiter=",")
    assert pytest.approx(read[:, 1:10]) == data.X
    assert (data.y == (read[:, 10] == 1)).all()


def test_offline_is_said():
    with pytest.raises(ValueError, match=r"glass.data was not downloaded.*offline.*OPTPREC_DATA"):
        load_paper_set("Glass", download=True)


def test_a_missing_page_is_not_called_offline(mirror):
    mirror.files.clear()
    with pytest.raises(ValueError, match="status 404"):
        load_paper_set("Glass", download=True)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda content: b"", "not a table"),
        (lambda content: b"<html>Sign in to this network</html>", "not a table"),
        (lambda content: content[:5000], "not 214 and 70"),
        (lambda content: content.replace(b",1\n", b",2\n", 1), "69 positives, not 214 and 70"),
        (lambda content: content.replace(b"1.52101", b"oops", 1), "213 complete rows"),
    ],
)
def test_a_wrong_file_is_refused_and_not_kept(mirror, cache, tmp_path, spoil, message):
    content = mirror.files["/glass/glass.data"] = spoil(mirror.files["/glass/glass.data"])
    with pytest.raises(ValueError, match=message):
        load_paper_set("Glass", download=True)
    assert list(cache.iterdir()) == []
    (tmp_path / "glass.data").write_bytes(content)
    with pytest.raises(ValueError, match=f"is not the UCI file.*{message}"):
        load_paper_set("Glass", tmp_path)
