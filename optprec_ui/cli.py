"""The `optprec` command."""

import argparse
import json
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from .notation import counted


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {_printable(message)}\n")


def main(arguments: Sequence[str] | None = None) -> None:
    """Open the app, or run a subcommand. An error is one line on stderr and exit status 2."""
    parser = _parser()
    options = parser.parse_args(arguments)
    from optprec_core.program import SolverError

    try:
        options.run(options)
    except (ValueError, OSError, SolverError) as error:
        parser.error(_explained(error))


def _parser() -> _Parser:
    parser = _Parser(prog="optprec", description="Open OptPrec Explorer in a browser.")
    parser.add_argument("--port", type=int, help="default: the first free one from 8501")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument(
        "--serve",
        metavar="HOST",
        help="let other machines in, without a password, under this name or address of yours",
    )
    parser.set_defaults(run=_launch)
    commands = parser.add_subparsers(title="commands")

    fit = commands.add_parser("fit", help="fit the cascade to a file and print its stages")
    fit.set_defaults(run=_fit)
    fit.add_argument("file", metavar="FILE")
    fit.add_argument("--json", action="store_true", help="print one JSON object")
    reading = fit.add_argument_group("reading the file (guessed if not given)")
    reading.add_argument(
        "--label", metavar="L", help="the class column: a name, or a position from 0"
    )
    reading.add_argument("--positive", metavar="P", help="the class to retrieve")
    reading.add_argument("--features", metavar="F", nargs="+", help="the columns to fit on")
    reading.add_argument("--sheet")
    reading.add_argument("--delimiter")
    reading.add_argument("--decimal", choices=".,")
    reading.add_argument("--header", action=argparse.BooleanOptionalAction)
    reading.add_argument("--encoding")
    method = fit.add_argument_group("the method")
    method.add_argument("-C", type=float, default=1.0, help="the cost of slack (default: 1)")
    method.add_argument("--max-stages", metavar="M", type=int, default=25, help="default: 25")
    method.add_argument("--target-recall", metavar="R", type=float)
    method.add_argument("--no-anchor", action="store_true", help="run the paper's program")
    method.add_argument("--kernel", choices=("linear", "rbf"), default="linear")
    method.add_argument("--combine", choices=("cascade", "average"), default="cascade")
    return parser


def _launch(options: argparse.Namespace) -> None:
    from streamlit.web import cli

    from .shell import site_folder

    flags = [f"--server.port={options.port}"] if options.port else []
    if options.no_browser:
        flags.append("--server.headless=true")
    if options.serve:
        flags += ["--server.address=0.0.0.0", f"--browser.serverAddress={options.serve}"]
        flags += [
            f"--server.allowedHosts={host}" for host in (options.serve, "localhost", "127.0.0.1")
        ]
    cli.main(["run", str(site_folder() / "app.py"), *flags], prog_name="optprec")


def _fit(options: argparse.Namespace) -> None:
    from optprec_core.explain.run import Settings, fit_run
    from optprec_core.reading import read_dataset

    from .narration import narrate
    from .tables import stage_rows

    choices = (
        "label",
        "positive",
        "features",
        "sheet",
        "delimiter",
        "decimal",
        "header",
        "encoding",
    )
    data = read_dataset(options.file, **{name: getattr(options, name) for name in choices})
    settings = Settings(
        C=options.C,
        max_stages=options.max_stages,
        target_recall=options.target_recall,
        anchor=not options.no_anchor,
        kernel=options.kernel,
        combine=options.combine,
    )
    run = fit_run(data, settings=settings)
    rows, last = stage_rows(run), run.steps[-1]
    if options.json:
        report = {
            "rows": len(data),
            "positives": run.n_positives,
            "positive_class": data.class_names[1],
            "features": data.feature_names,
            "notes": data.notes,
            "settings": vars(settings),
            "stop_reason": last.stage.stop_reason,
            "mean_precision": last.training.mean_precision,
            "stages": [
                {name.replace(" ", "_"): value for name, value in row.items() if name != "held out"}
                | {
                    "captured": data.row_ids[stage.captured].tolist(),
                    "weights": stage.weights.tolist(),
                    "threshold": stage.threshold,
                }
                for row, stage in zip(rows, run.stages, strict=True)
            ],
        }
        print(json.dumps(report))
        return
    program = "anchored" if settings.anchor else "paper's"
    _say(
        f"{counted(len(data), 'row')}, {counted(run.n_positives, 'positive')}, "
        f"{counted(len(data.feature_names), 'feature')}; the {program} program."
    )
    for note in data.notes:
        _say(note)
    names = (
        "stage",
        "captured",
        "recall",
        "mean precision",
        "guaranteed",
        "objective",
        "removed",
        "dual",
    )
    print()
    for cells in (names, *([_cell(row[name]) for name in names] for row in rows)):
        print(
            "  ".join(
                cell.rjust(max(len(name), 8)) for cell, name in zip(cells, names, strict=True)
            )
        )
    print()
    told = narrate(run, last.stage.index)
    _say(told.summary if last.stage.collapsed else told.beats[-1])


def _cell(value: Any) -> str:
    return "-" if value is None else f"{value:.3f}" if isinstance(value, float) else str(value)


def _explained(error: Exception) -> str:
    """Put the reader's question in terms of this command's flags."""
    from optprec_core.reading import AmbiguousFileError

    if not isinstance(error, AmbiguousFileError):
        return str(error)
    flags = {True: f"--{error.argument}", False: f"--no-{error.argument}"}
    cures = (
        f"{flags[value] if isinstance(value, bool) else f'--{error.argument} {value!r}'} ({words})"
        for words, value in error.choices.items()
    )
    return f"{error.question} Pass {' or '.join(cures)}."


def _say(text: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    print(_printable(text).encode(encoding, "replace").decode(encoding))


def _printable(text: str) -> str:
    """Keep a file's text from breaking the line or steering the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
