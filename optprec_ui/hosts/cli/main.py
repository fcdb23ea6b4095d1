"""The `optprec` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NoReturn

from optprec_core import __version__
from optprec_core.comparison.methods import MAX_ROWS, METHODS, N_FOLDS, TIE_RULES, TOP_SIZES

from .output import printable, say
from .reading import add_layout_flags, add_reading_flags, explained


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.refuse([message])

    def refuse(self, messages: Sequence[str]) -> NoReturn:
        self.exit(2, "".join(f"{self.prog}: {printable(each)}\n" for each in messages))


def main(arguments: Sequence[str] | None = None) -> None:
    """Open the app, or run a subcommand. Each error is one line on stderr, and exit status 2."""
    try:
        try:
            _run(arguments)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again at its exit.
        for stream in sys.stdout, sys.stderr:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _run(arguments: Sequence[str] | None) -> None:
    parser = _parser()
    options = parser.parse_args(arguments)
    from optprec_core.solver.highs import SolverError

    try:
        if options.command in ("fit", "rank", "compare", "mark", "answers"):
            # Each has a module of its name, which is slow to import.
            resolve_name(f"optprec_ui.hosts.cli.{options.command}:{options.command}")(options)
        else:
            (_site if options.command else _launch)(options)
    except BrokenPipeError:
        raise
    except (ValueError, OSError, SolverError) as error:
        # A lesson may have several mistakes.
        parser.refuse(getattr(error, "lines", None) or [explained(error)])


def _parser() -> _Parser:
    # It brings NumPy, during whose import Ctrl-C must be quiet too.
    from .settings import add_method_flags

    parser = _Parser(prog="optprec", description="Open OptPrec Explorer in a browser.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument("--port", type=int, help="default: the first free one from 8501")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument(
        "--serve",
        metavar="HOST",
        help="let other machines in, without a password, under this name or address of yours",
    )
    parser.add_argument(
        "--allow-host",
        metavar="HOST",
        type=_host,
        action="append",
        help="also answer under this name, for a proxy on this machine; opens no other interface",
    )
    commands = parser.add_subparsers(title="commands", dest="command")

    fit = commands.add_parser("fit", help="fit the cascade to a file and print its stages")
    fit.add_argument("file", metavar="FILE")
    fit.add_argument("--json", action="store_true", help="print one JSON object")
    add_reading_flags(fit)
    add_method_flags(fit)

    rank = commands.add_parser("rank", help="fit to one file, and write another, best first")
    _add_ranking_flags(rank)
    add_reading_flags(rank)
    add_method_flags(rank)

    compare = commands.add_parser("compare", help="cross-validate OptPrec and its peers")
    _add_comparison_flags(compare)
    add_reading_flags(compare)

    site = commands.add_parser("site", help="build a course site that needs no server")
    site.add_argument("folder", metavar="FOLDER", type=Path, help="new, empty, or an earlier build")
    site.add_argument(
        "scenes",
        metavar="FILE",
        type=Path,
        nargs="*",
        help="a lesson (.md), a saved scene, a challenge or a file of data, to get a page under "
        "its file's name",
    )
    _add_teaching_commands(commands)
    return parser


def _add_teaching_commands(commands: Any) -> None:
    lesson = "a lesson's file, or the name of one of ours"
    answers = commands.add_parser("answers", help="check a lesson, and print its answers")
    answers.add_argument("lesson", metavar="LESSON", help=lesson)
    answers.add_argument("students", metavar="STUDENT", nargs="*", help="a name as they type it")

    mark = commands.add_parser("mark", help="mark hand-ins, and print a CSV row for each")
    mark.add_argument("folders", metavar="FOLDER", type=Path, nargs="+", help="or a zip, or a file")
    mark.add_argument(
        "--against",
        metavar="FILE",
        action="append",
        default=[],
        help=f"{lesson}, or a challenge's file: to flag edited hand-ins; may be repeated",
    )
    mark.add_argument("-o", "--output", metavar="PATH", type=Path, help="default: print the CSV")


def _host(text: str) -> str:
    if "/" in text or text.count(":") == 1 or not text.strip("*. "):
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a host's name: give one such as optprec.example.org, with no scheme, "
            "port or path."
        )
    return text


def _add_ranking_flags(command: argparse.ArgumentParser) -> None:
    command.add_argument("new", metavar="NEW", help="the file to rank; it needs no label")
    command.add_argument("--train", dest="file", metavar="FILE", required=True)
    command.add_argument("-o", "--output", metavar="PATH", type=Path, help="default: print the CSV")
    model = command.add_mutually_exclusive_group()
    model.add_argument("--ensemble", action="store_true", help="rank by our ensemble instead")
    model.add_argument("--direct", action="store_true", help="rank by OptPrecDirect's one line")
    cut = command.add_argument_group("what to flag (default: what the model accepts)")
    one = cut.add_mutually_exclusive_group()
    one.add_argument("--budget", metavar="N", type=int, help="at most the best N rows of NEW")
    one.add_argument("--precision", metavar="P", type=float, help="as far as P holds in training")
    one.add_argument("--recall", metavar="R", type=float, help="until R is reached in training")
    new = command.add_argument_group("reading NEW (default: as FILE is read)")
    add_layout_flags(new, "new-")
    help = "multiply a column by this, to bring it to FILE's scale"
    new.add_argument("--scale", metavar="COLUMN=FACTOR", action="append", help=help)


def _add_comparison_flags(command: argparse.ArgumentParser) -> None:
    data = command.add_mutually_exclusive_group()
    data.add_argument(
        "file",
        metavar="FILE",
        nargs="?",
        help="default: the paper's three sets, from the folder in OPTPREC_DATA or the cache",
    )
    data.add_argument("--download", action="store_true", help="fetch missing sets from UCI")
    data.add_argument("--recorded", action="store_true", help="print the recorded table at once")
    command.add_argument(
        "--ties",
        choices=TIE_RULES,
        default="distance",
        help="a cascade ranks by stage and distance (default), by stage alone, or by stage with "
        "the positives first among ties",
    )
    command.add_argument(
        "--top",
        metavar="N",
        type=int,
        choices=TOP_SIZES,
        help="for a FILE, the precision among each fold's best N (default: about its positives)",
    )
    command.add_argument("--csv", metavar="PATH", type=Path, help="also write every fold's figure")
    run = command.add_argument_group("the run")
    run.add_argument(
        "--methods",
        metavar="M",
        nargs="+",
        choices=METHODS,
        help=f"default: all of {', '.join(METHODS)}",
    )
    run.add_argument("--folds", metavar="K", type=int, help=f"default: {N_FOLDS}")
    run.add_argument("--seed", metavar="S", type=int, help="draws the folds (default: 0)")
    run.add_argument(
        "--max-rows",
        metavar="N",
        type=int,
        help=f"the most that a slow method trains on (default: {MAX_ROWS})",
    )


def _launch(options: argparse.Namespace) -> None:
    from streamlit.web import cli

    from ..streamlit.shell import scripts_folder

    flags = [f"--server.port={options.port}"] if options.port else []
    if options.no_browser:
        flags.append("--server.headless=true")
    if options.serve:
        flags += ["--server.address=0.0.0.0", f"--browser.serverAddress={options.serve}"]
    if names := [*filter(None, [options.serve]), *(options.allow_host or [])]:
        flags += [f"--server.allowedHosts={host}" for host in (*names, "localhost", "127.0.0.1")]
    cli.main(["run", str(scripts_folder() / "app.py"), *flags], prog_name="optprec")


def _site(options: argparse.Namespace) -> None:
    from ..site.build import build_site

    build_site(options.folder, options.scenes, say)


if __name__ == "__main__":
    main()
