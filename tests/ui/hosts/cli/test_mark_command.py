"""`optprec mark` and `optprec answers`."""

import csv
import io
import json
import re
import sys
import textwrap
import zipfile
from dataclasses import replace

import pytest

from optprec_ui.hosts.cli.main import main
from optprec_ui.scene import edits
from optprec_ui.scene.links import to_link
from optprec_ui.scene.model import gallery_scene
from optprec_ui.scene.storage import to_json
from optprec_ui.views.challenges.catalogue import catalogue, opening_scene
from optprec_ui.views.lessons.checking import lesson_at
from tests.support.harness import ROOT
from tests.support.studying import Student, lesson_of

FIXTURES = ROOT / "tests/ui/fixtures"
LESSON = FIXTURES / "lesson-v1.md"
RUIN = opening_scene(catalogue()[1])
_X, _Y = RUIN.points.data.X, RUIN.points.data.y
RUINED = edits.move(RUIN, RUIN.points.data.row_ids[-1], _X[_Y].max(axis=0))
# Stored progress is found by these.
CODES = [
    "8722A9",
    "fae4dd9e3b75eb6e",
    "e0844eeace8a1553",
    "2b7492345ac33461",
    "14886447dcf69d09",
    "9c4b615bb07a3977",
]
ALL_RIGHT = ["right", "right", "right", "right", "text: My words."]


@pytest.fixture(scope="module")
def lesson():
    return lesson_at(LESSON)[0]


@pytest.fixture(scope="module")
def ada(lesson):
    return Student(lesson, "Ada").solve_all().hand_in()


@pytest.fixture
def mark(tmp_path, capsysbinary):
    def mark(files, *flags):
        for name, content in files.items():
            (path := tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        main(["mark", str(tmp_path / "in"), *map(str, flags)])
        text = capsysbinary.readouterr().out.decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text, newline="")))

    return mark


def results(row):
    return [value for name, value in row.items() if name.startswith("task ") and value]


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def test_each_task_is_marked_afresh(mark, lesson, ada):
    half = Student(lesson, "Bo")
    half.solve(1)
    for index, answer in [(0, "0.01"), (2, "0")]:
        half.open(index)
        half.answer(answer)
    files = {"a.json": ada, "b.json": half.hand_in(), "c.json": Student(lesson, "Cy").hand_in()}
    for flags, edited in [((), ""), (("--against", LESSON), "no")]:
        rows = mark(files, *flags)
        assert [results(row) for row in rows] == [
            ALL_RIGHT,
            ["wrong", "right", "wrong", "no answer", "no answer"],
            ["no answer"] * 5,
        ]
        assert [(row["name"], row["right"], row["of"]) for row in rows] == [
            ("Ada", "4", "4"),
            ("Bo", "1", "4"),
            ("Cy", "0", "4"),
        ]
        assert {(row["code"], row["edited"], row["remark"]) for row in rows} == {
            (lesson.code, edited, "")
        }


def test_a_stored_hand_in_and_its_codes_stay_as_they_were(mark, lesson):
    (row,) = mark({"a.json": (FIXTURES / "hand-in-v1.json").read_bytes()}, "--against", LESSON)
    assert (results(row), row["edited"]) == (ALL_RIGHT, "no")
    assert [lesson.code, *(step.code for step in lesson.steps)] == CODES


def test_one_students_answers_do_not_serve_another(mark, ada):
    (row,) = mark({"b.json": ada.replace('"name":"Ada"', '"name":"Bo"')})
    assert (results(row)[:4], row["edited"]) == (["edited", "edited", "right", "right"], "yes")
    assert "not drawn from this name" in row["remark"]


@pytest.mark.parametrize(
    ("task", "edit"),
    [
        (0, lambda a: a["task"].update(within=1)),
        (0, lambda a: a["task"].pop("own")),
        (0, lambda a: a["scene"]["settings"].update(C=3)),
        (0, lambda a: a["scene"]["points"]["columns"][0].__setitem__(0, 9)),
        (1, lambda a: a["scene"]["challenge"].update(goal="predict")),
        (1, lambda a: a["scene"]["challenge"]["start"].update(forced=[[0, 30]])),
        (2, lambda a: a["task"].update(right=[0])),
        (3, lambda a: a["scene"]["points"]["columns"][0].__setitem__(0, 9)),
        (3, lambda a: a.update(title="Another")),
    ],
)
def test_an_edited_task_is_flagged_and_the_others_count(mark, ada, task, edit):
    document = json.loads(ada)
    edit(document["answers"][task])
    (row,) = mark({"a.json": json.dumps(document, indent=2)}, "--against", LESSON)
    assert results(row) == [*ALL_RIGHT[:task], "edited", *ALL_RIGHT[task + 1 :]]
    assert (row["edited"], row["right"], row["remark"][:7]) == ("yes", "3", f"Task {task + 1}:")


def test_challenges_are_marked_from_files_and_links_as_course_systems_export_them(mark, tmp_path):
    link, file = to_link(RUINED, "https://example.org/challenges/", "#"), to_json(RUINED)
    mail = "\n> ".join(textwrap.wrap(link, 72, break_on_hyphens=False))
    moved_start = replace(RUIN.challenge, start=replace(RUIN.challenge.start, points=RUINED.points))
    export = {
        "Ada_1_assignsubmission_file/challenge.json": file,
        "Bo_2_assignsubmission_onlinetext/onlinetext.html": f'<a href="{link}">{link}</a>',
        "Cy/both.zip": zipped({"a/links.txt": f"{link}\nand {to_link(RUIN, 'http://h/')}. Bye"}),
        "Di/mail.txt": f"Hello,\n> {mail}\nThanks a lot".encode("utf-16"),
        "Ed/challenge.json": to_json(replace(RUINED, challenge=moved_start)),
        "Flo/challenge.json": to_json(edits.flip(RUINED, 1)),
        "__MACOSX/._challenge.json": b"\0",
        "Ada_1_assignsubmission_file/.DS_Store": b"\0",
    }
    (own := tmp_path / "ruin.json").write_bytes(to_json(RUIN))
    rows = mark({"export.zip": zipped(export)}, "--against", own)
    assert [(row["file"].split("/")[1][:2], row["task 1"]) for row in rows] == [
        *[("Ad", "right"), ("Bo", "right"), ("Cy", "right"), ("Cy", "no answer")],
        *[("Di", "right"), ("Ed", "edited"), ("Fl", "wrong")],
    ]
    assert [row["code"] == RUIN.challenge.code for row in rows] == [*[True] * 5, False, True]
    assert "breaks a rule" in rows[-1]["remark"]


def test_another_lesson_or_challenge_is_not_called_edited(mark, ada):
    rows = mark({"a.json": ada, "b.json": to_json(RUINED)}, "--against", "greedy")
    assert [(row["edited"], row["right"], row["remark"][:10]) for row in rows] == [
        ("", "", "Not marked")
    ] * 2


def test_a_damaged_file_gets_a_row_and_stops_no_other(mark, ada):
    document = json.loads(ada)
    document["answers"][0]["scene"]["points"] = 1
    bad = {
        "cut.json": (ada[:900], "damaged"),
        "empty.json": ("", "empty"),
        "newer.json": (ada.replace('"version":1', '"version":9', 1), "newer"),
        "picture.png": (bytes(range(256)) * 9, "no hand-in"),
        "link.txt": (to_link(RUINED, "http://h/")[:300], "cut short"),
        "scene.json": (to_json(gallery_scene()), "no attempt"),
        "cut.zip": (zipped({"a.json": ada})[:200], "damaged"),
        "deep.json": ('{"format": "optprec-hand-in", "a": ' + "[" * 100_000, "damaged"),
        "big.zip": (zipped({"a.json": b" " * (51 * 2**20)}), "over 50 MB"),
        "task.json": (json.dumps(document), "Task 1: This task's scene is damaged"),
    }
    rows = mark({name: content for name, (content, _) in bad.items()} | {"z.json": ada})
    assert [row["file"].split("/")[0] for row in rows] == [*sorted(bad), "z.json"]
    for row in rows[:-1]:
        assert bad[row["file"].split("/")[0]][1] in row["remark"]
    assert [results(row) for row in rows[-2:]] == [["damaged", *ALL_RIGHT[1:]], ALL_RIGHT]


def test_no_odd_value_in_a_hand_in_stops_the_marking(mark, ada):
    def places(node, path=()):
        yield path
        parts = (
            node.items()
            if isinstance(node, dict)
            else enumerate(node[:1])
            if isinstance(node, list)
            else ()
        )
        for key, part in parts:
            yield from places(part, (*path, key))

    files, original = {}, json.loads(ada)
    for answer in original["answers"][:3]:
        for n, (*path, key) in enumerate(list(places(answer))[1:]):
            document = json.loads(json.dumps(original | {"answers": [answer]}))
            node = document["answers"][0]
            for part in path:
                node = node[part]
            node[key] = [None, "x", 0, 10**6, []][n % 5] if not isinstance(node[key], str) else "x"
            files[f"{len(files):03}.json"] = json.dumps(document)
    assert [row["file"] for row in mark(files)] == list(files)


def test_students_text_stays_text_in_a_spreadsheet(mark):
    student = Student(lesson_of('# =T\n\n## A\n\n```optprec\nask = "text"\n```'), "=cmd()")
    student.open(0)
    student.answer('=1+1,"a";\n@b')
    (row,) = mark({"+a.json": student.hand_in()})
    assert list(row.values())[:3] == ["'+a.json", "'=cmd()", "'=T"]
    assert row["task 1"] == 'text: =1+1,"a";\n@b'


def test_a_terminal_shows_a_progress_bar(tmp_path, ada, capsys, monkeypatch):
    for name in "ab":
        (tmp_path / f"{name}.json").write_text(ada)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    for _ in range(2):
        main(["mark", str(tmp_path), "-o", str(tmp_path / "marks.csv")])
        assert re.search(
            r"\[#{12} {12}\] 1 of 2 files.*Marked 2 hand-ins\.$", capsys.readouterr().err, re.S
        )
    with pytest.raises(SystemExit):
        main(["mark", str(tmp_path), "-o", str(tmp_path / "a.json")])
    assert (tmp_path / "a.json").read_text() == ada


def test_the_teacher_gets_the_answers_of_any_student(lesson, capsys):
    main(["answers", str(LESSON), "Ada", "Bo"])
    _, *parts = capsys.readouterr().out.split("\n\n")
    for name, part in zip(("Ada", "Bo"), parts, strict=True):
        student = Student(lesson, name)
        student.open(0)
        assert student.answer(re.search(r"Task 1, .*: ([\d.]+),", part)[1])["solved"]
        student.open(1)
        point, *spot = re.search(r"move point (\d+) to \((.*), (.*)\)", part).groups()
        move = {"type": "move", "stroke": "a", "id": int(point), "spot": list(map(float, spot))}
        assert student.do(move)["task"]["solved"]


@pytest.mark.parametrize("command", [["answers"], ["site", "course"], ["mark", ".", "--against"]])
def test_each_mistake_gets_a_line_before_anything_is_built(command, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.md").write_text("## A\n\n```optprec\nstgae = 1\nC = 0\n```\n")
    with pytest.raises(SystemExit, match="2"):
        main([*command, "a.md"])
    lines = capsys.readouterr().err.splitlines()
    assert [line[:22] for line in lines] == ["optprec: a.md, line 4:", "optprec: a.md, line 5:"]
    assert [path.name for path in tmp_path.iterdir()] == ["a.md"]
