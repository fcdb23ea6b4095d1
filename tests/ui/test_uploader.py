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
