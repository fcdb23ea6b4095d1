import html

import pytest
from streamlit.testing.v1 import AppTest

from tests.support.harness import ROOT

# Rows, features and positives, with the choices that the file itself cannot tell.
FILES = {
    "wild/ex2data1.txt": (100, 2, 60),
    "wild/synth.tr": (250, 2, 125),
    "wild/crabs.csv": (200, 5, 100),
    "wild/iris2.csv": (150, 4, 50),
    "wild/iris.tsv": (150, 4, 50),
    "wild/data.csv": (569, 30, 212),
    "wild/penguins.csv": (342, 5, 68),
    "wild/banana.dat": (5300, 2, 2376),
    "wild/glass.arff": (214, 9, 70, None, ["build wind float"]),
    "wild/nonsparse.arff": (4, 10, 2),
    "wild/heart_scale": (270, 13, 120),
    "wild/ex6data1.mat": (51, 2, 21),
    "wild/Raisin_Dataset.xlsx": (900, 7, 450),
    "paper/glass.data": (214, 9, 70, None, ["1"]),
    "paper/sonar.all-data": (208, 60, 111, None, ["M"]),
    "paper/imports-85.data": (
        159,
        25,
        71,
        "column 0",
        ["-2", "-1", "0"],
        [f"column {i}" for i in range(1, 26)],
    ),
    "retrieval/mammography.csv": (11183, 6, 260),
    "retrieval/wilt.csv": (4839, 5, 261),
    "retrieval/abalone.csv": (4177, 7, 391, "column 8", ["7"]),
    "retrieval/ecoli.data": (336, 7, 35, None, ["imU"]),
    "retrieval/haberman.csv": (306, 3, 81),
}


def control(controls, label):
    return next(each for each in controls if each.label == label)


def explored(file, label=None, positive=None, features=None):
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=90)
    app.session_state.dialog = "data"
    app.run()
    app.file_uploader[0].set_value((file.name, file.read_bytes(), "application/octet-stream")).run()
    if label:
        control(app.selectbox, "Label column").set_value(label).run()
    if positive:
        control(app.multiselect, "Positive class").set_value(positive).run()
    if features:
        control(app.multiselect, "Features").set_value(features).run()
    control(app.button, "Explore").click().run()
    assert not app.exception
    return app.session_state.explorer.workspace.scene


@pytest.mark.parametrize("name", FILES)
def test_every_public_file_comes_through_the_uploader(public_data, name):
    scene = explored(public_data / name, *FILES[name][3:])
    assert (*scene.points.data.X.shape, scene.points.data.y.sum()) == FILES[name][:3]


GOOD = b"x,z,w,label\n1.5,2,7,yes\n2.5,9,3,no\n3.5,1,4,yes\n4.5,3,9,no\n"


@pytest.fixture
def app():
    return AppTest.from_file(str(ROOT / "app.py"), default_timeout=90)


def open_dialog(app, name="data"):
    app.session_state.dialog = name
    app.run()


def upload(app, content, name="mine.csv"):
    open_dialog(app)
    app.file_uploader[0].set_value((name, content, "text/csv")).run()
    assert not app.exception


def explore(app):
    control(app.button, "Explore").click().run()
    assert not app.exception
    return app.session_state.explorer.workspace.scene.points.data


def shown(app):
    return html.unescape(" ".join(each.proto.body for each in (*app.text, *app.get("html"))))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (
            b"x,left,moved,z\n1.5,yes,a,1.5\n2.5,no,b,3.5\n3.5,no,a,0.5\n4.5,no,b,2.5",
            ["Which one", "'left' with 3 × 'no', 1 × 'yes'", "'moved' with 2 × 'a', 2 × 'b'"],
        ),
        (b"x,left,z\n1.5,3.5,1.5\n2.5,4.5,3.5\n3.5,5.5,0.5", ["No column looks like a label"]),
    ],
)
def test_a_label_in_doubt_is_asked_for(app, content, words):
    upload(app, content)
    assert control(app.selectbox, "Label column").value is None
    assert all(part in shown(app) for part in words)
    assert "Explore" not in [button.label for button in app.button]
    control(app.selectbox, "Label column").set_value("left").run()
    assert explore(app).feature_names == ("x", "z")


@pytest.mark.parametrize(
    ("content", "label", "option", "name", "value"),
    [
        (b"7,3\n1,0\n2,1\n4,0", "Header", "Row of names", "7", 1),
        (b"x:c\n1.5:0\n2.5:1", "Delimiter", "Colon", "x", 1.5),
        (b"x;c\n1.250;0\n2.500;1", "Decimal mark", "Comma: 1,5", "x", 1250),
        ("é;c\n1;0\n2;1\n4;0".encode("mac-roman"), "Encoding", "Western (Mac)", "é", 1),
    ],
)
def test_the_reading_can_be_corrected(app, content, label, option, name, value):
    def option_in_drawer():
        for drawer in ("drawer-reading", "drawer-refused"):
            app.session_state[drawer] = True
        return control(app.run().selectbox, label)

    upload(app, content)
    assert label not in [each.label for each in app.selectbox]
    option_in_drawer().set_value(option).run()
    data = explore(app)
    assert (data.feature_names, data.X[0, 0]) == ((name,), value)
    upload(app, GOOD)
    assert option_in_drawer().value == "Guess"


def test_gaps_can_be_filled(app):
    upload(app, GOOD + b",1,1,no\n1,,1,yes\n1,1,,no\n")
    assert "tick “Fill gaps with the median”" in shown(app)
    control(app.checkbox, "Fill gaps with the median").check().run()
    assert len(explore(app)) == 7


def test_a_file_of_words_is_fitted_on_the_features_that_are_shown(app):
    upload(app, b"a,mood,label\n" + b"y,calm,0\nn,loud,1\nn,glad,0\n" * 3)
    assert control(app.multiselect, "Features").value == ["a"]
    assert explore(app).feature_names == ("a",)


def test_an_upload_that_ends_as_share_opens_takes_its_place(app):
    open_dialog(app)
    app.file_uploader[0].set_value(("mine.csv", GOOD, "text/csv"))
    open_dialog(app, "share")
    assert not app.exception
    assert len(explore(app)) == 4
