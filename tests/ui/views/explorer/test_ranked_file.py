"""A new file is read as the training file was, and comes back whole."""

import csv
import io
import os
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlwt

from optprec_ui.hosts.cli.main import main
from tests.support.harness import ROOT

RNG = np.random.default_rng(0)
AGE, RATE = RNG.integers(20, 70, 40), RNG.integers(5, 95, 40)
TRAINING = pd.DataFrame({"age": AGE, "rate": RATE, "label": (AGE + RATE > 120).astype(int)})
NEW = pd.DataFrame({"age": [30, 60, 45], "rate": [25, 90, 50]})


def text(frame, **style):
    return frame.to_csv(index=False, **style)


@pytest.fixture
def rank(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(new, *flags, training=None, delimiter=","):
        for name, content in ("new", new), ("train", training or text(TRAINING)):
            Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        capsys.readouterr()
        main(["rank", "new", "--train", "train", "-o", "out.csv", *flags])
        lines = io.StringIO(Path("out.csv").read_bytes().decode("utf-8-sig"), newline="")
        return list(csv.reader(lines, delimiter=delimiter))[1:]

    return run


def scores(rows):
    return pytest.approx([float(row[-4].replace(",", ".")) for row in rows])


def workbook(sheets, formats=(), old=False):
    book = xlwt.Workbook() if old else openpyxl.Workbook()
    for name, frame in sheets.items():
        sheet = book.add_sheet(name) if old else book.create_sheet(name)
        for i, row in enumerate([list(frame), *frame.astype(object).to_numpy().tolist()]):
            for j, value in enumerate(row):
                shown = dict(formats).get(frame.columns[j], "General")
                if old:
                    sheet.write(i, j, value, xlwt.easyxf(num_format_str=shown))
                else:
                    sheet.cell(i + 1, j + 1, value).number_format = shown
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("delimiter", ",;")
@pytest.mark.parametrize("turn", range(3))
def test_every_row_comes_back_with_its_cells(rank, delimiter, turn):
    names = ["#17", "%b", "Total", "# 3", "'007", '5"', " a", "-5%", "-", "007", "Apt 1 # 2"]
    rows = [[name, str(20 + i), "40"] for i, name in enumerate(names)]
    rows += [["A0", "", ""], ["", "", ""], ["A1", "TBD", "TBD"]]
    rows = rows[-turn - 1 :] + rows[: -turn - 1]
    csv.writer(file := io.StringIO(), delimiter=delimiter).writerows([["id", "age", "rate"], *rows])
    ranked = rank(file.getvalue(), delimiter=delimiter)
    assert sorted(row[:3] for row in ranked) == sorted(rows)
    assert sum(row[-1].startswith("not scored") for row in ranked) == 3


def test_a_comma_in_every_row_never_shifts_the_columns(rank, capsys):
    with pytest.raises(SystemExit, match="2"):
        rank("age,rate\n30,5,40\n50,5,60\n")
    assert "Row 2 has 3 cells" in capsys.readouterr().err
    ranked = rank("age\n30,5\n50,5\n", "--features", "age", delimiter=";")
    assert [row[0] for row in ranked] == ["50,5", "30,5"]


def test_a_true_total_is_kept_and_not_scored(rank):
    ranked = rank("id,age,rate\na,30,40\nb,50,60\nc,40,50\nTotal,120,150\n")
    assert (ranked[-1][0], ranked[-1][-1][:10]) == ("Total", "not scored")


def test_a_row_with_an_unquoted_comma_is_kept_and_not_scored(rank):
    ranked = rank("name,age,rate\nLee,30,40\n4, High St,50,60\nKim,40,50\n", "--fill-gaps")
    assert ranked[-1][:3] == ["4", " High St", "50,60"]
    assert ranked[-1][-1] == "not scored: its cells do not fit the columns"


@pytest.mark.parametrize("writer", ["to_parquet", "to_json", "to_csv"])
def test_long_ids_keep_every_digit(rank, writer):
    ids = [2**60 + i for i in range(3)]
    getattr(NEW.assign(key=ids), writer)(file := io.BytesIO())
    assert sorted(int(row[-5]) for row in rank(file.getvalue())) == ids


@pytest.mark.parametrize("old", [False, True])
def test_a_sheets_cells_come_back_as_they_are_shown(rank, old):
    frame = NEW.assign(rate=NEW.rate / 100, id=[7, 8, 9])
    ranked = rank(workbook({"new": frame}, {"rate": "0%", "id": "000000"}, old))
    assert ["30", "25%", "000007"] in [row[:3] for row in ranked]
    assert scores(ranked) == scores(rank(text(NEW))).expected


@pytest.mark.parametrize("percent_in_training", [True, False])
def test_percents_and_fractions_meet(rank, percent_in_training):
    forms = [
        lambda f: f.assign(rate=f.rate / 100),
        lambda f: f.assign(rate=f.rate.map("{}%".format)),
    ]
    training, new = forms[percent_in_training](TRAINING), forms[not percent_in_training](NEW)
    assert scores(rank(text(new), training=text(training))) == scores(rank(text(NEW))).expected


def test_the_decimal_mark_is_the_training_files_and_comes_back(rank):
    training = text(TRAINING.assign(age=AGE + 0.5, rate=RATE * 100), sep=";", decimal=",")
    ranked = rank("age;rate\n30;2.500\n60;9.000\n", training=training, delimiter=";")
    assert [row[:2] for row in ranked] == [["60", "9.000"], ["30", "2.500"]]
    assert "," in ranked[0][2]
    assert scores(ranked) == scores(rank("age,rate\n30,2500\n60,9000", training=training)).expected


@pytest.mark.parametrize(
    ("rates", "flags"),
    [
        (["2.500", "9.000", "5.000"], ["--new-decimal", "','"]),
        ([2.5, 9, 5], ["--scale", "'rate=1000'"]),
        ([250_000, 900_000, 500_000], ["--scale", "'rate=0.01'"]),
    ],
)
def test_another_scale_is_a_question_whose_answer_gives_the_right_scores(
    rank, capsys, rates, flags
):
    training = text(TRAINING.assign(age=AGE + 0.5, rate=RATE * 100))
    expected = scores(rank(text(NEW.assign(rate=NEW.rate * 100)), training=training)).expected
    with pytest.raises(SystemExit, match="2"):
        rank(text(NEW.assign(rate=rates)), training=training)
    assert " ".join(flags) in capsys.readouterr().err
    typed = [flag.strip("'") for flag in flags]
    assert scores(rank(text(NEW.assign(rate=rates)), *typed, training=training)) == expected


@pytest.mark.parametrize("header", [True, False])
def test_the_header_is_as_in_training_and_gaps_take_its_medians(rank, header):
    training = text(TRAINING[["label", "age", "rate"]], header=header)
    top = "age,rate\n" * header
    filled = rank(f"{top}TBD,25\n60,\n", "--fill-gaps", training=training)
    by_hand = rank(f"{top}{np.median(AGE)},25\n60,{np.median(RATE)}\n", training=training)
    assert scores(filled) == scores(by_hand).expected


def test_each_file_has_its_own_sheet(rank, capsys):
    book = workbook({"old": TRAINING, "new": NEW})
    with pytest.raises(SystemExit, match="2"):
        rank(book)
    assert "--new-sheet 'new'" in capsys.readouterr().err
    assert len(rank(book, "--sheet", "new")) == 3
    assert len(rank(book, "--sheet", "old", "--new-sheet", "new", training=book)) == 3


def test_the_fits_warnings_are_printed(rank, capsys):
    ring = "a,label\n" + "".join(f"{x}.0,{int(abs(x) < 3)}\n" for x in range(-20, 21))
    rank("a\n1.5\n", "--no-anchor", training=ring)
    assert "collapsed" in capsys.readouterr().err


def test_a_failed_write_leaves_the_old_file(rank, monkeypatch):
    rank(text(NEW))
    before, write = Path("out.csv").read_bytes(), Path.write_bytes

    def full_disk(path, content):
        write(path, content[:5])
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full_disk)
    with pytest.raises(SystemExit, match="2"):
        main(["rank", "new", "--train", "train", "-o", "out.csv"])
    assert Path("out.csv").read_bytes() == before
    assert sorted(path.name for path in Path().iterdir()) == ["new", "out.csv", "train"]


@pytest.mark.parametrize("interrupted", [True, False])
def test_ctrl_c_and_a_closed_pipe_end_quietly(tmp_path, interrupted):
    os.mkfifo(pipe := tmp_path / "train")
    command = [sys.executable, "-m", "optprec_ui.hosts.cli.main", "fit", pipe]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # What a shell runs in the background inherits the order to ignore Ctrl-C.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, cwd=ROOT, preexec_fn=listen, **pipes) as run:
        run.stdout.close()
        with pipe.open("w") as file:
            if interrupted:
                run.send_signal(signal.SIGINT)
            else:
                file.write(text(TRAINING))
        assert (run.stderr.read(), run.wait()) == (b"", 130 * interrupted)
