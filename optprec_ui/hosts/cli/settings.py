"""The flags that set the method."""

import argparse

from optprec_core.cascade.settings import Settings
from optprec_ui.views.settings import OFFERS


def add_method_flags(command: argparse.ArgumentParser) -> None:
    """Add a flag for each setting."""
    method = command.add_argument_group("the method")
    for name, offer in OFFERS.items():
        default, flag = getattr(Settings, name), name.replace("_", "-")
        if default is True:
            help = f"{offer.help} This flag leaves it out."
            method.add_argument(f"--no-{flag}", action="store_true", help=help)
            continue
        method.add_argument(
            f"-{flag}" if len(flag) == 1 else f"--{flag}",
            # argparse would read a default such as "scale" as a number.
            default=argparse.SUPPRESS if offer.stops and isinstance(default, str) else default,
            type=type(offer.stops[0]) if offer.stops else str,
            choices=None if offer.stops else list(offer.named),
            help=f"{offer.help} (default: {default})",
        )


def settings_of(options: argparse.Namespace) -> Settings:
    given = vars(options)
    left_out = {name: not given[f"no_{name}"] for name in OFFERS if f"no_{name}" in given}
    return Settings.among(given | left_out)
