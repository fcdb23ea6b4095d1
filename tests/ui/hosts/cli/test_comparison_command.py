import csv
from pathlib import Path

import numpy as np
import pytest
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.model_selection import StratifiedKFold, cross_val_score

from optprec_core.comparison import datasets, protocol
from optprec_core.comparison.datasets import PAPER_SETS, load_paper_set
from optprec_core.comparison.methods import METHODS
from optprec_core.gallery import GALLERY
from optprec_ui.hosts.cli.main import main
from optprec_ui.views.comparison import report
from optprec_ui.views.comparison.recording import recorded


@pytest.fixture
def ring(tmp_path):
    data, path = GALLERY["ring"].sample(), tmp_path / "=ring.csv"
    np.savetxt(path, np.column_stack([data.X, data.y]), "%g", ",", header="a,b,label", comments="")
    return str(path)


def row(output, title):
    line = next(line for line in output.splitlines() if line.startswith(f"| {title} "))
    return [cell.strip() for cell in line.split("|")[2:-1]]


def test_a_file_gives_a_table_and_a_csv(capsys, ring, tmp_path):
    target = tmp_path / "folds.csv"
    target.write_text("an older file")
    main(["compare", ring, "--methods", "qd", "optprec-1", "--folds", "3", "--csv", str(target)])
    output = capsys.readouterr().out
    data, folds = GALLERY["ring"].sample(), StratifiedKFold(3, shuffle=True, random_state=0)
    qd = cross_val_score(
        QuadraticDiscriminantAnalysis(), data.X, data.y, cv=folds, scoring="average_precision"
    )
    assert row(output, "QD")[0] == f"**{100 * qd.mean():.1f} ({100 * qd.std(ddof=1):.1f})**"
    assert row(output, "OptPrec M = 1") == ["20.0 (0.0) †", "20.0 (0.0)"]
    assert "In 3 of 3 folds every stage collapsed" in output
    assert "claim" not in output
    with target.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [float(each["mean_precision_distance"]) for each in rows] == pytest.approx(
        [*qd, 0.2, 0.2, 0.2]
    )
    assert (rows[-1]["dataset"], rows[-1]["mean_precision_favourable"]) == ("'=ring.csv", "1.0")


def test_the_recording_stands_beside_the_printed_figures(capsys):
    main(["compare", "--recorded"])
    output = capsys.readouterr().out
    assert output.startswith("Recorded on ")
    assert row(output, "LDA")[1::2] == ["85.2 (15.2)", "69.8 (11.7)", "74.1 (15.6)"]
    assert row(output, "Ensemble")[1::2] == ["", "", ""]
    assert "not run" not in output


def test_the_recording_is_what_the_code_gives_today(public_data):
    sets = {name: load_paper_set(name, public_data) for name in PAPER_SETS}
    quick = ["lda", "qd", "parzen", "optprec-10", "averaged"]
    for old, new in zip(recorded().columns, protocol.Comparison(sets, quick).run(), strict=True):
        assert list(old.cells) == list(METHODS)
        assert list(old.measured(quick)) == list(new.measured())
        for method, cell in new.measured().items():
            assert old.cells[method].mean() == pytest.approx(cell.mean(), abs=0.005)


def test_the_paper_sets_run_from_the_named_folder(capsys, monkeypatch, public_data):
    monkeypatch.setenv("OPTPREC_DATA", str(public_data))
    main(["compare", "--methods", "lda", "qd"])
    output = capsys.readouterr().out
    assert "Sonar: 208 rows, 111 positives, 60 features." in output
    assert row(output, "QD")[0] == "singular covariance"
    assert row(output, "Sonar: Kernel OptPrec is almost perfect.") == ["not run"] * 3


def test_control_c_prints_what_is_finished(capsys, monkeypatch, ring):
    make = protocol.make_classifier

    def interrupted(method, y):
        if method == "qd":
            raise KeyboardInterrupt
        return make(method, y)

    monkeypatch.setattr(protocol, "make_classifier", interrupted)
    with pytest.raises(SystemExit, match="130"):
        main(["compare", ring])
    output, errors = capsys.readouterr()
    assert "| LDA" in output
    assert "| QD" not in output
    assert errors.startswith("Stopped")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "imports-85.data is not on this computer"),
        (["--label", "y"], "name a FILE"),
        (["--recorded", "--seed", "0"], "cannot change the recorded table"),
        (["RING", "--recorded"], "not allowed with"),
        (["RING", "--folds", "1"], "2 or more"),
        (["RING", "--methods", "knn"], "invalid choice"),
        (["RING", "--csv", "RING"], "would be lost"),
        (["RING", "--csv", "no/such/folder.csv"], "No such file"),
    ],
)
def test_an_error_is_one_line(capsys, monkeypatch, tmp_path, ring, arguments, message):
    monkeypatch.delenv("OPTPREC_DATA", raising=False)
    monkeypatch.setattr(datasets, "cache_folder", lambda: tmp_path)
    with pytest.raises(SystemExit, match="2"):
        main(["compare", *(ring if each == "RING" else each for each in arguments)])
    output, errors = capsys.readouterr()
    assert (output, errors.count("\n")) == ("", 1)
    assert message in errors


def test_a_files_name_is_never_markup(capsys, ring, tmp_path):
    path = Path(ring).rename(tmp_path / "![a](www.b.org) _c_ `d` my_data.csv")
    main(["compare", str(path), "--methods", "optprec-1", "--folds", "3"])
    output = capsys.readouterr().out
    # In the first line, the table's head and the footnote.
    assert output.count(r"!\[a\](www\.b.org) \_c\_ \`d\` my_data.csv") == 3
    assert report.markdown([[report.escaped(r"<i>\|*")]])[0] == r"| \<i\>\\\|\* |"
