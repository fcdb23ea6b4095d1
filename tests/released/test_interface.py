"""A program that follows a released manual keeps working: its names, flags and addresses."""

import json
import pkgutil
from pathlib import Path

import pytest

import optprec_core
from optprec_ui.hosts.cli import main as cli
from optprec_ui.views.page_list import PAGES
from tests.released import record

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/flags.json"))


def broken_calls(before, now):
    """Say how a call that suited the parameters `before` could go wrong with those of `now`."""
    faults, by_name = [], {name: (kind, default) for name, kind, default in now}
    for position, (name, kind, default) in enumerate(before):
        if name not in by_name:
            faults.append(f"{name} is gone")
        elif kind == "POSITIONAL_OR_KEYWORD" and now[position : position + 1] != [
            [name, kind, by_name[name][1]]
        ]:
            faults.append(f"{name} has moved")
        elif default is not None and by_name[name][1] != default:
            faults.append(f"{name} has another default")
    known = {name for name, *_ in before}
    new = [(name, kind, default) for name, kind, default in now if name not in known]
    return faults + [f"{n} is required" for n, kind, d in new if d is None and "VAR" not in kind]


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)
def test_every_documented_name_takes_the_calls_that_it_took(release):
    faults = {}
    for path, before in json.loads((release / "names.json").read_text()).items():
        try:
            found = pkgutil.resolve_name(path)
        except (ImportError, AttributeError):
            faults[path] = "gone"
            continue
        if before is not None and (broken := broken_calls(before, record.parameters(found))):
            faults[path] = broken
    assert faults == {}


@pytest.mark.parametrize(
    ("now", "fault"),
    [
        (lambda a: 0, "b is gone"),
        (lambda a, c=0, b=1: 0, "b has moved"),
        (lambda a, *, b=1: 0, "b has moved"),
        (lambda a, b=2: 0, "b has another default"),
        (lambda a, b=1, *, c: 0, "c is required"),
    ],
)
def test_a_break_would_be_noticed(now, fault):
    assert broken_calls(record.parameters(lambda a, b=1: 0), record.parameters(now)) == [fault]


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_every_flag_keeps_its_default_and_its_choices(release):
    now = record.flags()
    for flag, (default, choices) in json.loads((release / "flags.json").read_text()).items():
        assert now[flag][0] == default, flag
        assert set(choices) <= set(now[flag][1]), flag


def test_the_pages_keep_their_addresses():
    first, *others = (page.name for page in PAGES)
    assert first == "explorer"
    assert {"mean_precision", "discriminants", "compare"} <= set(others)


def test_the_command_tells_its_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        cli.main(["--version"])
    assert capsys.readouterr().out == f"optprec {optprec_core.__version__}\n"
