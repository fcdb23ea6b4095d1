"""The flags that set the method."""

import argparse
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from optprec_core.explain.run import Settings


def add_method_flags(command: argparse.ArgumentParser) -> None:
    method = command.add_argument_group("the method")
    method.add_argument("-C", type=float, default=1.0, help="the cost of slack (default: 1)")
    method.add_argument("--max-stages", metavar="M", type=int, default=25, help="default: 25")
    method.add_argument("--target-recall", metavar="R", type=float)
    method.add_argument("--no-anchor", action="store_true", help="run the paper's program")
    method.add_argument("--kernel", choices=("linear", "rbf"), default="linear")
    method.add_argument("--combine", choices=("cascade", "average"), default="cascade")


def settings_of(options: argparse.Namespace) -> "Settings":
    from optprec_core.explain.run import Settings

    return Settings(
        C=options.C,
        max_stages=options.max_stages,
        target_recall=options.target_recall,
        anchor=not options.no_anchor,
        kernel=options.kernel,
        combine=options.combine,
    )
