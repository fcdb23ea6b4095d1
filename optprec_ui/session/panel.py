"""A panel: blocks to draw, and what to do when the user works one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from .blocks import Block, TableColumn, Tone
from .contract import Control, PlotContent

POINT = "point"
"""The format of a column of ids, each of which opens its point's card."""

Action = Callable[..., Any]
"""It may raise a ValueError, whose message is for the user."""


@dataclass
class Panel:
    title: str
    blocks: list[Block] = field(default_factory=list)
    actions: dict[str, Action] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)
    """The name of the file whose content an action returns, by the action's key."""

    def keyed(self, key: str, action: Action) -> str:
        """Take note of a block's action, and return its key."""
        self.actions[key] = action
        return key

    def use(self, key: str, values: list[Any]) -> Any:
        """Work a block, or raise a ValueError."""
        if key not in self.actions:
            raise ValueError("The scene had changed by then, so nothing was done. Try again.")
        return self.actions[key](*values)

    def text(self, text: str, tone: Tone = "note") -> None:
        if text:
            self.blocks.append({"kind": "text", "text": text, "tone": tone})

    def plot(self, name: str, content: PlotContent, action: Action | None = None) -> None:
        key = self.keyed(name, action) if action else name
        self.blocks.append({"kind": "plot", "key": key, "content": content})

    def table(
        self,
        name: str,
        columns: Mapping[str, Any],
        formats: Mapping[str, str] | None = None,
        helps: Mapping[str, str] | None = None,
    ) -> None:
        listed: list[TableColumn] = [
            {
                "name": head,
                "help": (helps or {}).get(head, ""),
                "format": (formats or {}).get(head, ""),
                "values": values.tolist() if isinstance(values, np.ndarray) else list(values),
            }
            for head, values in columns.items()
        ]
        self.blocks.append({"kind": "table", "name": name, "columns": listed})

    def button(
        self,
        label: str,
        action: Action,
        help: str = "",
        *,
        remark: str = "",
        primary: bool = False,
        file: str = "",
    ) -> None:
        self.files[label] = file
        self.blocks.append(
            {
                "kind": "button",
                "key": self.keyed(label, action),
                "label": label,
                "help": help,
                "remark": remark,
                "primary": primary,
                "file": file,
            }
        )

    def form(self, label: str, fields: Mapping[str, str], action: Action, help: str = "") -> None:
        key, listed = self.keyed(label, action), list(fields.items())
        self.blocks.append(
            {"kind": "form", "key": key, "label": label, "help": help, "fields": listed}
        )

    def controls(
        self,
        key: str,
        controls: list[Control],
        action: Action,
        label: str = "",
        layout: Literal["row", "drawer", "several"] = "row",
    ) -> None:
        key = self.keyed(key, action)
        self.blocks.append(
            {"kind": "controls", "key": key, "controls": controls, "label": label, "layout": layout}
        )

    def side_by_side(self) -> tuple["Panel", "Panel"]:
        """Add two parts, to be filled like panels."""
        left, right = (Panel(self.title, [], self.actions, self.files) for _ in range(2))
        self.blocks.append({"kind": "sideBySide", "parts": [left.blocks, right.blocks]})
        return left, right


def control(
    name: str, label: str, options: Mapping[str, str] | None, value: Any, help: str = ""
) -> Control:
    """Describe a list to choose from, or without `options` a checkbox."""
    return {
        "name": name,
        "label": label,
        "help": help,
        "kind": "checkbox" if options is None else "select",
        "group": "panel",
        "value": value,
        "options": [(False, "off"), (True, "on")] if options is None else list(options.items()),
        "enabled": True,
        "note": "",
    }
