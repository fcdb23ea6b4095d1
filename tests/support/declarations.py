"""Writes the types that cross to the browser, for TypeScript: `make lint`."""

import json
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from optprec_ui.assets import STATIC
from optprec_ui.session import blocks, contract, messages, operations

TARGET = STATIC / "session/contract.d.ts"
_PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}


def declarations() -> str:
    """The whole file."""
    lines = ["// Written by `make lint` from the Python, which explains each type."]
    for name, shape in (vars(contract) | vars(operations) | vars(blocks) | vars(messages)).items():
        if is_typeddict(shape):
            fields = (
                f"  {field}{'?' * (field in shape.__optional_keys__)}: {_written(kind)};"
                for field, kind in get_type_hints(shape).items()
            )
            lines += [f"export type {name} = {{", *fields, "};"]
        elif get_origin(shape):
            lines.append(f"export type {name} = {_written(shape)};")
    return "\n".join([*lines, ""])


def _written(kind: Any) -> str:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Literal:
        return " | ".join(map(json.dumps, parts))
    if origin in (Union, UnionType):
        return " | ".join(map(_written, parts))
    if origin is tuple:
        return f"[{', '.join(map(_written, parts))}]"
    if origin in (list, dict):
        return f"{'Array' if origin is list else 'Record'}<{', '.join(map(_written, parts))}>"
    return "any" if kind is Any else _PLAIN.get(kind) or str(kind.__name__)


if __name__ == "__main__":
    TARGET.write_text(declarations(), encoding="utf-8")
