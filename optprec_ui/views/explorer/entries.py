"""What the explorer's controls are made from."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple


class Entry(NamedTuple):
    """A `Control`, and what to do with the value that the user gives it."""

    name: str
    label: str
    kind: Any
    value: Any
    options: Mapping[Any, str]
    change: Callable[[Any], object]
    help: str
    enabled: bool = True
    note: str = ""


def checkbox(name: str, label: str, on: bool, change: Callable[[Any], None], help: str) -> Entry:
    return Entry(name, label, "checkbox", on, {False: "off", True: "on"}, change, help)


def stops_of(usual: Iterable[float], *value: float, form: str) -> dict[Any, str]:
    """A slider's stops, with the one that a link or a file asks for."""
    return {stop: form.format(stop) for stop in sorted({*usual, *value})}
