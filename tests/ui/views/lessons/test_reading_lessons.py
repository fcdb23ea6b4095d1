"""A teacher's file: what it shows, and how its mistakes are told."""

import re
import unicodedata
from dataclasses import replace
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from optprec_core.explain.quantities import QUANTITIES
from optprec_ui.limits import MAX_LESSON_BYTES, MAX_LESSON_STEPS
from optprec_ui.scene.model import default_recipe, gallery_scene
from optprec_ui.scene.storage import to_json
from optprec_ui.views.challenges.catalogue import catalogue, opening_scene
from optprec_ui.views.lessons.block import KEYS
from optprec_ui.views.lessons.checking import lesson_at
from optprec_ui.views.lessons.files import among
from optprec_ui.views.lessons.model import LessonError
from optprec_ui.views.lessons.reading import read_lesson
from tests.support.harness import ROOT
from tests.support.studying import lesson_of, step_text

FILES = {
    "ring.json": to_json(gallery_scene(default_recipe("ring"))),
    "ruin.json": to_json(opening_scene(catalogue()[1])),
    "table.csv": b"a,b,kind\n"
    + b"".join(b"%d,%d,%s\n" % (i, i * 7 % 5, [b"x", b"y"][i > 8]) for i in range(12)),
    "broken.json": b'{"format": "optprec-scene", "version": 1',
    "dot.png": b"\x89PNG",
}


def mistakes_in(text):
    with pytest.raises(LessonError) as error:
        lesson_of(text, FILES)
    return error.value.lines


def test_plain_notes_are_a_lesson_and_each_step_goes_on_from_the_last():
    text = "---\nauthor: x\n---\n# Notes\n\nWhat for.\n\nMore.\n\n## A\n\nOne.\n\n### Part\n\n"
    text += step_text('example = "ring"', "C = 10", "stage = 2", 'mode = "why"', title="B")
    text += "## C\n\nNo block.\n\n" + step_text('side = "held_out"', title="D")
    lesson = lesson_of(text)
    a, b, c, d = lesson.steps
    assert (lesson.title, lesson.summary, a.scene) == ("Notes", "What for.", gallery_scene())
    assert a.html == "<p>More.</p>\n<p>One.</p>\n<h3>Part</h3>\n"
    assert (b.scene.title, b.scene.settings.C, b.scene.stage, b.mode) == ("Ring", 10, 2, "why")
    assert (c.scene, c.mode) == (b.scene, "why")
    assert d.scene == replace(b.scene, stage=0, overlays=frozenset(), judge_held_out=True)


def test_a_step_shows_a_scene_a_challenge_or_a_table_beside_it():
    text = step_text('scene = "ring.json"') + step_text('scene = "sub/ruin.json"', title="Two")
    text += step_text('data = "table.csv"', 'positive = "x"', 'features = ["b"]', "held_out = 0")
    ring, ruin, table = lesson_of(text, FILES).steps
    assert ring.scene_file.encode() == FILES["ring.json"]
    assert (ruin.task.kind, ruin.scene.challenge.goal) == ("goal", "ruin")
    data = table.scene.points.data
    assert (data.feature_names, data.y.sum(), table.scene.points.held_out.any()) == (("b",), 9, 0)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("# ", "#\xa0").encode(),
        lambda text: text.replace("] ", "]\xa0").replace("[ ", "[\xa0").encode(),
        lambda text: text.replace("- ", "-\xa0").encode(),
        lambda text: text.rstrip().replace("```optprec", "``` toml OptPrec ").encode(),
    ],
)
def test_a_file_as_editors_save_it_reads_like_a_clean_one(saved):
    text = "# Café\n\n" + step_text('example = "ring"', prose="Größe\n\n- [x] à\n- [ ] b")
    assert read_lesson(saved(text), "a.md", among({})) == lesson_of(text)


def test_the_code_is_the_same_however_an_editor_stores_accents():
    text = "# Café\n\n## Größe\n\n- [x] à\n- [ ] b\n"
    composed, apart = (lesson_of(unicodedata.normalize(form, text)) for form in ("NFC", "NFD"))
    assert composed.code == apart.code != lesson_of(text.replace("à", "a")).code


@pytest.mark.parametrize(
    ("lines", "line", "cure"),
    [
        (["example = ring"], 6, "straight quotes"),
        (["C = 1", "example = “ring”"], 7, "straight quotes"),
        (["example: ring"], 6, "key = value"),
        (["C = 0,1"], 6, "with a point"),
        (["C = 1", "C = 2"], 7, "stands twice"),
        (['exmaple = "ring"'], 6, "Did you mean “example”"),
        (["c = 1"], 6, "Did you mean “C”"),
        (['example = "rign"'], 6, "Did you mean “ring”"),
        (['example = "ring"', "", "C = -1"], 8, "above 0"),
        (["C = true"], 6, "Write a number"),
        (["C = inf"], 6, "above 0"),
        (['kernel = "poly"'], 6, "'linear' or 'rbf'"),
        (["max_stages = 5000"], 6, "at most 1000"),
        (['stage = "2"'], 6, "a whole number"),
        (["stage = 9"], 6, "ends at stage 3"),
        (['side = "held out"'], 6, "Did you mean “held_out”"),
        (['example = "six"', 'side = "held_out"'], 7, "held_out = 0.25"),
        (['mode = "why"', 'side = "held_out"'], 7, "training"),
        (["size = 40"], 6, "Add one"),
        (['example = "six"', "size = 40"], 7, "at most 6"),
        (['example = "ring"', "digit = 3"], 7, "eights"),
        (['example = "ring"', 'scene = "ring.json"'], 7, "Keep one"),
        (['label = "kind"'], 6, "Name the file"),
        (['scene = "gone.json"'], 6, "Open it here too"),
        (['scene = "broken.json"'], 6, "damaged"),
        (['data = "table.csv"', 'label = "sort"'], 6, "sort"),
        (['data = "../table.csv"'], 6, "beside the lesson"),
        (['data = "https://example.org/table.csv"'], 6, "fetches nothing"),
        (["remove = [[0, 1]]"], 6, "training negative"),
        (["remove = [[0, 59], [0, 60]]"], 6, "twice"),
        (["light = [999]"], 6, "no point 999"),
        (['light = "suports"'], 6, "Did you mean “supports”"),
        (['overlays = ["ensemble"]'], 6, "no overlay"),
        (['goal = "win"'], 6, "Use one of"),
        (['example = "separable"', 'goal = "one_stage"'], 7, "meets that goal already"),
        (['example = "separable"', 'goal = "beat_greedy"'], 7, "no order"),
        (['goal = "ruin"', 'mode = "why"'], 7, "Remove it"),
        (['goal = "collapse"', "anchor = true"], 7, "set by this goal"),
        (['scene = "ruin.json"', "C = 3"], 7, "saved challenge"),
        (['ask = "mean-precision"'], 6, "Did you mean “mean_precision”"),
        (['ask = "recall/end"'], 6, "no stage and no side"),
        (['stage = "last"', 'ask = "goes"'], 7, "another stage"),
        (["own_sample = true"], 6, "Ask for one"),
        (['scene = "ring.json"', 'ask = "recall"', "own_sample = true"], 8, "needs an example"),
        (['example = "separable"', 'ask = "recall"', "own_sample = true"], 8, "Too few samples"),
        (["turn = 5"], 6, "needs mode"),
        (['hint = "x"'], 6, "belongs to a task"),
    ],
)
def test_a_mistake_in_a_block_is_told_with_its_line_and_its_cure(lines, line, cure):
    (told,) = mistakes_in(step_text(*lines))
    assert told.startswith(f"a.md, line {line}: ")
    assert cure in told


@pytest.mark.parametrize(
    ("text", "line", "cure"),
    [
        ("", 1, "## Its title"),
        ("# Only a title\n\nWords.", 1, "## Its title"),
        ("```optprec\n```\n\n## A", 1, "heading above"),
        ("## A\n\n```optprec\nC = 1\n\n## B\n\nWords.", 3, "not closed"),
        ("## A\n\n```optperc\nC = 1\n```", 3, "```optprec"),
        ('## A\n\n```\nexample = "ring"\n```', 3, "```optprec"),
        ("## A\n\n```optprec\n```\n\n```optprec\n```", 6, "one block"),
        ("## A\n\n> ```optprec\n> ```", 3, "Unindent"),
        ("## A\n\n- [ ] a\n- [ ] b", 3, "[x]"),
        ("## A\n\n- [x] a\n- b", 4, "[ ]"),
        ("## A\n\n- [x] a\n- [ ] b\n\n## A\n\n- [x] c\n- [ ] d", 6, "its own"),
        ("##\n\nWords.", 1, "title"),
        ("## A\n\nOne\ntwo $\\frac{1}$ three", 4, "braces"),
        ("## A\n\n$$\n\\alpah\n$$", 3, "\\alpah"),
        ("## A\n\n$\\newcommand{\\a}{\\a\\a}\\a$", 3, "define"),
        ("## A\n\nOne\n[3](#capturd)", 4, "Did you mean “captured”"),
        ("## A\n\n[3](#captured/7)", 3, "ends at stage 3"),
        ("## A\n\n![](https://example.org/a.png)", 3, "fetches nothing"),
        ("## A\n\nOne\n\\(a / b\\)", 4, "dollar"),
        ("## A\n\nOne[^1]", 3, "brackets"),
        ("## A\n\n| a | b |\n|-|-|\n| $|S|$ | c |", 5, "\\|"),
        ("## A\n\n<!-- a\nb -->\n\n[3](#x)", 6, "Use one of"),
        ("## A\n\n![](table.csv)", 3, "PNG"),
        ("## A\n" * (MAX_LESSON_STEPS + 1), MAX_LESSON_STEPS + 1, "Split it"),
        pytest.param("a" * (MAX_LESSON_BYTES + 1), 1, "Split it", id="long"),
    ],
)
def test_a_mistake_in_the_markdown_is_told_with_its_line_and_its_cure(text, line, cure):
    (told,) = mistakes_in(text)
    assert told.startswith(f"a.md, line {line}: ")
    assert cure in told


def test_all_mistakes_are_told_at_once_and_none_twice():
    text = step_text('example = "rign"', "stage = -1") + step_text("stage = 1")
    text += step_text('example = "ring"', "digit = 1")
    assert [int(re.search(r"line (\d+)", each)[1]) for each in mistakes_in(text)] == [6, 7, 24]


VALUES = ["0", "1", "-1", "0.5", "1e300", "nan", "true", '""', '"last"', '"ring"', "[]", "[[0, 0]]"]
VALUES += ["{a = 1}", "2020-01-01", "99999999999999999999", '["a", 1]', '"table.csv"', '"text"']


@pytest.mark.parametrize("key", KEYS)
def test_no_value_of_any_key_gives_a_traceback(key):
    for source in ['example = "six"', 'data = "table.csv"']:
        for value in VALUES:
            try:
                assert lesson_of(step_text(source, f"{key} = {value}"), FILES).steps
            except LessonError as error:
                assert re.match(r"a\.md, line [167]: ", error.lines[0])  # noqa: PT017


class Tags(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.found = []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.found.append((tag, dict(attributes)))


PIECES = [
    "<script>alert(1)</script>",
    "<img src=x onerror=alert(1)>",
    "[a](javascript:alert(1))",
    "[a](//example.org)",
    '[a](https://example.org "t\\" onclick=\\"x")',
    '![" onload="x](dot.png)',
    r"$\text{<img src=x onerror=alert(1)>}$",
    r"$\text{&lt;img src=x&gt;}$",
    r"$\href{javascript:alert(1)}{x}$",
    r"$\style{background:url(//example.org)}{x}$",
    r'$\color{" onclick="x}{y}$',
    r"$\operatorname{<b>}$",
    "```math\n\\text{</math><script>}\n```",
    '```"><script>\nx\n```',
    "| <i> |\n|:-|\n| x |",
    *("\n\n", "\n", " ", "- [x] ", "- [ ] ", "> ", "$", "`", "[1](#found)", "]", "*"),
]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=5))
def test_whatever_a_lesson_holds_runs_nothing_and_fetches_nothing(pieces):
    try:
        (step,) = read_lesson(f"## A\n\n{''.join(pieces)}".encode(), "a.md", among(FILES)).steps
    except LessonError:
        return
    for tag, attributes in Tags(step.html + "".join(map("".join, step.options))).found:
        assert tag not in ("script", "i", "b", "iframe", "style")
        assert not any(name.startswith("on") for name in attributes)
        assert attributes.get("src", "data:image/").startswith("data:image/")
        assert attributes.get("href", "https://").startswith("https://")
        assert re.fullmatch(r"text-align:\w+|", attributes.get("style", ""))


def test_html_stays_text_and_mathematics_becomes_mathml():
    prose = "<b>bold</b> costs $5 or $10, and $a<b$ or $`\\xi_i`$\n\n![a dot](dot.png)"
    html = lesson_of(step_text(prose=prose), FILES).steps[0].html
    assert "&lt;b&gt;bold&lt;/b&gt; costs $5 or $10" in html
    assert "<mi>a</mi><mo>&lt;</mo><mi>b</mi>" in html
    assert "<msub><mi>ξ</mi><mi>i</mi></msub>" in html
    assert '<img src="data:image/png;base64,iVBORw==" alt="a dot">' in html


def test_a_comment_is_hidden_as_on_github_but_not_in_code():
    prose = "One <!-- it is 0.55 --> `<!-- a -->`\n\n<!--\n## Draft\n-->\n\n```\n<!-- b -->\n```"
    (step,) = lesson_of(step_text(prose=prose)).steps
    assert re.findall(r"0\.55|Draft|!-- \w", step.html) == ["!-- a", "!-- b"]


@pytest.mark.parametrize("name", ["../secret.csv", "link.csv", "{}/secret.csv", "..\\\\secret.csv"])
def test_a_lesson_reads_no_file_outside_its_folder(tmp_path, name):
    (secret := tmp_path / "secret.csv").write_bytes(FILES["table.csv"])
    (folder := tmp_path / "lesson").mkdir()
    (folder / "link.csv").symlink_to(secret)
    (path := folder / "a.md").write_text(step_text(f'data = "{name.format(tmp_path)}"'))
    with pytest.raises(LessonError, match=r"line 6: .* not in the lesson's folder"):
        lesson_at(path)


def test_a_number_that_is_out_of_date_gets_a_remark(tmp_path):
    (path := tmp_path / "a.md").write_text(
        "## A\n\n[23](#found), [95.9%](#mean_precision),\n[9](#missed)"
    )
    assert lesson_at(path)[1] == [
        f"{path}, line 4: You wrote 9, but the run has 7 here. Students see 7."
    ]


def test_prose_does_not_change_a_code_but_a_task_does():
    def code(*lines, **words):
        return lesson_of(step_text('example = "overlap"', *lines, **words)).code

    assert code('ask = "recall"') == code('ask = "recall"', "C = 1", 'hint = "a"', prose="Other.")
    changes = [["C = 2"], ["stage = 1"], ["sample = 1"], ["within = 0.1"], ["own_sample = true"]]
    codes = {code('ask = "recall"', *lines) for lines in [[], *changes]}
    assert len(codes | {code('ask = "found"'), code('ask = "recall"', title="B")}) == 8


def test_the_manual_names_every_key():
    manual = (ROOT / "docs/lessons.md").read_text("utf-8")
    names = {name for key in KEYS.values() for name in key.names if key is not KEYS["example"]}
    assert {
        each for each in {*KEYS, *names, *QUANTITIES} if not re.search(rf'[`"]{each}[`"]', manual)
    } == set()
