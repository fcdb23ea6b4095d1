"""What `optprec site` does to a folder, and what it says when it cannot build."""

import hashlib
import subprocess
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from optprec_ui.hosts.cli.main import main
from optprec_ui.hosts.site import packages
from optprec_ui.hosts.site.build import _menu
from optprec_ui.hosts.site.folder import MARKER, write_site
from optprec_ui.hosts.site.scenes import read_pages
from optprec_ui.scene.model import gallery_scene


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != MARKER)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def refusal(capsys, *arguments):
    with pytest.raises(SystemExit, match="2"):
        main(["site", *map(str, arguments)])
    return capsys.readouterr().err


def test_a_build_replaces_the_last_and_leaves_all_else(tmp_path):
    write_site(tmp_path, {"index.html": b"1", "old/deep/a.js": b"1"})
    (tmp_path / "CNAME").write_bytes(b"mine")
    write_site(tmp_path, {"index.html": b"2", "new/a.js": b"2"})
    after = {"index.html": b"2", "new/a.js": b"2", "CNAME": b"mine"}
    assert contents(tmp_path) == after
    assert not (tmp_path / "old").exists()
    with pytest.raises(ValueError, match="CNAME was not made by this command"):
        write_site(tmp_path, {"CNAME": b"3"})
    assert contents(tmp_path) == after


@pytest.mark.parametrize("step", ["write_bytes", "replace", "unlink"])
@pytest.mark.parametrize("n", range(3))
def test_a_build_that_is_cut_short_leaves_every_page_whole(tmp_path, monkeypatch, step, n):
    def build(stamp):
        pages = {f"{page}index.html": stamp.encode() for page in ("", "a/")}
        return {f"{stamp}/{name}": b"code" for name in "xyz"} | pages

    write_site(tmp_path, build("old"))
    plain, calls = getattr(Path, step), count()

    def interrupted(*arguments, **named):
        if next(calls) == 2 * n:
            raise KeyboardInterrupt
        return plain(*arguments, **named)

    with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
        patch.setattr(Path, step, interrupted)
        write_site(tmp_path, build("new"))
    files = contents(tmp_path)
    for page in ("index.html", "a/index.html"):
        assert all(files[f"{files[page].decode()}/{name}"] == b"code" for name in "xyz")
    if step == "write_bytes":
        assert files == build("old")
    write_site(tmp_path, build("last"))
    assert contents(tmp_path) == build("last")


def test_two_scenes_of_one_title_get_two_names():
    scenes = {"a": gallery_scene(), "b": gallery_scene(), "c": replace(gallery_scene(), title="C")}
    assert list(_menu(scenes).values()) == ["Touching clouds (a)", "Touching clouds (b)", "C"]


def test_nothing_outside_the_folder_is_touched(tmp_path):
    site, other = tmp_path / "site", tmp_path / "other"
    write_site(other, {"a": b"mine"})
    write_site(site, {"index.html": b""})
    (site / "link").symlink_to(other)
    with (site / MARKER).open("a") as listing:
        listing.write(f"../other/a\nlink/a\n{other / 'a'}\n\n")
    write_site(site, {"index.html": b""})
    with pytest.raises(ValueError, match="not made by this command"):
        write_site(site, {"link/b": b""})
    assert contents(other) == {"a": b"mine"}


def test_another_folder_and_bad_scenes_are_refused_before_any_work(tmp_path, capsys):
    for name in ("challenges.csv", "a.csv", "A.json"):
        (tmp_path / name).write_text("x,y\n0,1\n1,1\n3,0\n5,0\n")
    (tmp_path / "cut.json").write_text('{"format": "optprec-scene", "version": 1')
    before, new = contents(tmp_path), tmp_path / "new"
    assert "was not made by this command" in refusal(capsys, tmp_path)
    assert "is a file" in refusal(capsys, tmp_path / "a.csv")
    assert "no such file" in refusal(capsys, new, tmp_path / "none.json")
    assert "cut.json: This scene file is damaged" in refusal(capsys, new, tmp_path / "cut.json")
    assert "is taken" in refusal(capsys, new, tmp_path / "challenges.csv")
    assert "is taken" in refusal(capsys, new, tmp_path / "a.csv", tmp_path / "A.json")
    assert contents(tmp_path) == before


def test_a_files_name_becomes_its_address(tmp_path):
    files = [tmp_path / name for name in ("Übung 3 (a).csv", "課題.csv")]
    for file in files:
        file.write_text("x,y\n0,1\n1,1\n3,0\n5,0\n")
    assert list(read_pages(files, lambda _: None)[0]) == ["ubung-3-a", "scene-2"]


@pytest.fixture
def registry(monkeypatch):
    """One pinned package, and a tool that delivers whatever is first in the returned list."""
    deliveries = []

    def run(command, cwd, **_):
        if isinstance(content := deliveries.pop(0), str):
            return subprocess.CompletedProcess(command, 1, "", content)
        Path(cwd, "a.tgz").write_bytes(content)
        return subprocess.CompletedProcess(command, 0, "", "")

    pin = packages.Pin("npm", "a", "1", hashlib.sha256(b"right").hexdigest())
    monkeypatch.setattr(packages, "PINS", {"a": pin})
    monkeypatch.setattr(packages.subprocess, "run", run)
    monkeypatch.setattr(packages.shutil, "which", lambda name: name)
    return deliveries


def test_packages_are_checked_cached_and_fetched_again_if_damaged(registry, tmp_path):
    registry += ["npm error no route\n", b"wrong", b"right", b"right"]
    for message in ("could not fetch a 1 .npm error no route", "pinned SHA-256"):
        with pytest.raises(ValueError, match=message):
            packages.Packages(print, tmp_path)
        assert not contents(tmp_path)
    for _ in range(2):
        file = packages.Packages(print, tmp_path).files["a"]
    assert registry == [b"right"]
    file.write_bytes(b"rotten")
    assert packages.Packages(print, tmp_path).files["a"].read_bytes() == b"right"


@pytest.mark.parametrize(
    ("said", "gone"),
    [
        ("npm error code ETARGET", True),
        ("ERROR: No matching distribution found for a==1", True),
        ("WARNING: Retrying after connection broken\nERROR: No matching distribution found", False),
    ],
)
def test_a_pinned_file_that_is_gone_is_not_blamed_on_the_network(registry, tmp_path, said, gone):
    registry.append(said)
    with pytest.raises(ValueError, match="no longer has a 1" if gone else "needs the network"):
        packages.Packages(print, tmp_path)


def test_a_missing_npm_is_named(registry, tmp_path, monkeypatch):
    monkeypatch.setattr(packages.shutil, "which", lambda name: None)
    with pytest.raises(ValueError, match=r"no npm on the PATH\. Install Node"):
        packages.Packages(print, tmp_path)
