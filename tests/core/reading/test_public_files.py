"""Files from the field give their known rows, classes and features."""

import numpy as np
import pytest

from optprec_core.reading import read_dataset, read_table, select_dataset
from optprec_core.reading.labels import choose_label

IRIS = dict.fromkeys(["Iris-setosa", "Iris-versicolor", "Iris-virginica"], 50)
GLASS = {
    "build wind float": 70,
    "build wind non-float": 76,
    "containers": 13,
    "headlamps": 29,
    "tableware": 9,
    "vehic wind float": 17,
}


@pytest.mark.parametrize(
    ("name", "shape", "label", "classes", "first_value"),
    [
        ("ex2data1.txt", (100, 2), "column 2", {"0": 40, "1": 60}, 34.62365962451697),
        ("synth.tr", (250, 2), "yc", {"0": 125, "1": 125}, 0.05100797),
        ("crabs.csv", (200, 5), "sp", {"B": 100, "O": 100}, 8.1),
        ("iris2.csv", (150, 4), "name", IRIS, 5.1),
        ("iris.tsv", (150, 4), "column 4", {"0": 50, "1": 50, "2": 50}, 4.4),
        ("data.csv", (569, 30), "diagnosis", {"B": 357, "M": 212}, 17.99),
        (
            "penguins.csv",
            (342, 5),
            "species",
            {"Adelie": 152, "Chinstrap": 68, "Gentoo": 124},
            39.1,
        ),
        ("banana.dat", (5300, 2), "Class", {"-1": 2924, "1": 2376}, 1.14),
        ("glass.arff", (214, 9), "Type", GLASS, 1.51793),
        ("nonsparse.arff", (4, 10), "Class", {"-1": 2, "1": 2}, 1),
        ("heart_scale", (270, 13), "label", {"-1": 150, "1": 120}, 0.708333),
        ("ex6data1.mat", (51, 2), "y", {"0": 30, "1": 21}, 1.9643),
        ("Raisin_Dataset.xlsx", (900, 7), "Class", {"0": 450, "1": 450}, 87524),
    ],
)
def test_wild_files_need_no_arguments(public_data, name, shape, label, classes, first_value):
    table = read_table(public_data / "wild" / name)
    data = select_dataset(table)
    assert choose_label(table)[0] == label
    assert table.classes(label) == classes
    assert data.X.shape == shape
    assert data.X[0, 0] == first_value


@pytest.mark.parametrize(
    ("name", "arguments", "shape", "n_positives"),
    [
        (
            "paper/imports-85.data",
            {"label": 0, "positive": [-2, -1, 0], "features": range(1, 26), "code_text": True},
            (159, 25),
            71,
        ),
        ("paper/glass.data", {"positive": 1}, (214, 9), 70),
        ("paper/sonar.all-data", {"positive": "M"}, (208, 60), 111),
        ("retrieval/mammography.csv", {}, (11183, 6), 260),
        ("retrieval/wilt.csv", {}, (4839, 5), 261),
        ("retrieval/abalone.csv", {"label": 8, "positive": 7}, (4177, 7), 391),
        ("retrieval/ecoli.data", {"positive": "imU"}, (336, 7), 35),
        ("retrieval/haberman.csv", {}, (306, 3), 81),
        ("wild/penguins.csv", {"positive": "Adelie"}, (342, 5), 151),
        ("wild/penguins.csv", {"positive": "Gentoo"}, (342, 5), 123),
    ],
)
def test_benchmark_sets(public_data, name, arguments, shape, n_positives):
    data = read_dataset(public_data / name, **arguments)
    assert (data.X.shape, data.y.sum()) == (shape, n_positives)


def test_row_ids_are_lines_of_the_file(public_data):
    path = public_data / "wild" / "iris.tsv"
    data, lines = read_dataset(path), path.read_text().splitlines()
    found = [lines[row - 1].split()[:4] for row in data.row_ids]
    np.testing.assert_array_equal(data.X, np.array(found, dtype=float))


def test_an_equally_plausible_label_is_mentioned(public_data):
    notes = read_dataset(public_data / "wild" / "crabs.csv").notes
    assert "The label is taken to be 'sp'. It could also be 'sex'." in notes
