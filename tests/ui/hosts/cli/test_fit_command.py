import json

import pytest

from optprec_ui.hosts.cli.main import main

TABLE = "x,kind\n0,fish\n1,fish\n8,fish\n2,fowl\n5,fowl\n"


@pytest.fixture
def file(tmp_path):
    (tmp_path / "data.csv").write_text(TABLE)
    return str(tmp_path / "data.csv")


def test_json_names_rows_by_their_lines(file, capsys):
    main(["fit", file, "--label", "kind", "--positive", "fish", "-C", "10", "--json"])
    report = json.loads(capsys.readouterr().out)
    assert [(s["captured"], s["removed"]) for s in report["stages"]] == [([2, 3], 5), ([], None)]
    assert report["mean_precision"] == pytest.approx(13 / 15)


def test_the_table_says_which_program_ran_and_why_it_stopped(file, capsys):
    main(["fit", file, "--positive", "fish", "--no-anchor"])
    printed = capsys.readouterr().out
    assert "the paper's program" in printed
    assert "Only one negative is left" in printed


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--label", "nope"], "no column 'nope'"),
        (["--positive", "ne\nwt"], "fish"),
        (["-C", "0"], "above 0"),
        (["--max-stages", "many"], "invalid int"),
    ],
)
def test_an_error_is_one_line_and_status_2(file, capsys, arguments, cause):
    with pytest.raises(SystemExit, match="2"):
        main(["fit", file, *arguments])
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert cause in printed.err


def test_a_missing_file_and_an_ambiguous_one(tmp_path, capsys):
    file = tmp_path / "unsure.csv"
    for cause in ("unsure.csv", "--decimal ','"):
        with pytest.raises(SystemExit, match="2"):
            main(["fit", str(file)])
        assert cause in capsys.readouterr().err
        file.write_text("a;label\n1,234;yes\n3,125;no\n5,625;no\n")


def fit(tmp_path, capsys, text, *flags):
    (tmp_path / "own.csv").write_text(text)
    main(["fit", str(tmp_path / "own.csv"), *flags])
    return capsys.readouterr().out


@pytest.mark.parametrize("flags", [[], ["--label", "-1", "--positive", "true"]])
def test_what_was_chosen_is_printed_before_the_stages(tmp_path, capsys, flags):
    text = "age,home_type,stroke\n61,flat,1\n35,house,0\n42,flat,0\n29,house,0"
    lines = fit(tmp_path, capsys, text, *flags).splitlines()
    assert lines[:2] == ["Label: 'stroke'. Positive class: '1'.", "Features: 'age'."]
    assert json.loads(fit(tmp_path, capsys, text, *flags, "--json"))["label"] == "stroke"


@pytest.mark.parametrize(
    ("text", "flags", "n_rows"),
    [
        ("x,left,moved,z\n" + "1.5,yes,no,1.5\n2.5,no,yes,3.5\n" * 2, ["--label", "'left'"], 4),
        ("mood,label\n" + "calm,0\nloud,1\nglad,0\n" * 3, ["--code-text"], 9),
        ("a,b,label\n" + "1.5,,0\n,2.5,1\n,3.5,0\n4.5,,1\n", ["--fill-gaps"], 4),
        ("a,b,label\n" + "1.5,,1\n2.5,3,0\n" * 6 + "3.5,1,1\n" * 3, ["--no-fill-gaps"], 9),
        ("a,b\n1.5,2.5,0\n3.5,4.5,1\n5.5,6.5,0", ["--no-header"], 3),
    ],
)
def test_a_refusal_names_the_flag_that_cures_it(tmp_path, capsys, text, flags, n_rows):
    with pytest.raises(SystemExit, match="2"):
        fit(tmp_path, capsys, text)
    assert " ".join(flags) in capsys.readouterr().err
    typed = [flag.strip("'") for flag in flags]
    assert json.loads(fit(tmp_path, capsys, text, *typed, "--json"))["rows"] == n_rows
