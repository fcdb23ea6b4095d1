"""The data dialog where the full reader is absent: a scene, a plain CSV, or a bundled set."""

import base64
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from optprec_core.bundled import BUNDLED, load_bundled
from optprec_core.dataset import Dataset
from optprec_core.labels import propose_positive
from optprec_core.limits import MAX_CLASSES, MAX_FILE_BYTES, MEGABYTE
from optprec_core.reading.plain import PlainTable, read_plain
from optprec_core.reading.roles import Roles, guess_roles

from ..contract import Control
from ..limits import MAX_PLAIN_BYTES, MAX_SAVED_CELLS, MAX_TITLE_CHARACTERS
from ..notation import counted, shortened
from ..scene.model import scene_of
from ..scene.storage import from_json, from_link, is_scene_file, link_in
from ..scene.workspace import Workspace
from .fitting_on import ALL, COLUMNS, COMPONENTS, HELP, ROLES, as_viewed, sizes_of
from .panel import Panel

_PREVIEW_ROWS, _PREVIEW_COLUMNS = 4, 30
_MOST_CHECKBOXES = 40


class DataDialog:
    """Holds the last table that was read, and the choices that the user has made about it."""

    def __init__(self, space: Workspace) -> None:
        self._space = space
        self._name, self._content = "", b""
        self._table: PlainTable | None = None
        self._chosen: dict[str, Any] = {}
        self._controls: list[Control] = []

    def panel(self) -> Panel:
        panel, self._controls = Panel("Choose your data"), []
        key = panel.keyed("source", self._take)
        panel.blocks.append({"kind": "source", "key": key, "mostBytes": MAX_FILE_BYTES})
        sets = {name: name for name in BUNDLED}
        real = self._ask("set", "Or a real dataset", {"": "None", **sets}, "", "From scikit-learn.")
        self._show_controls(panel, "set")
        try:
            if real:
                data = load_bundled(real)
                self._fit_on(panel, real, data.feature_names, data.feature_names, data.columns)
            elif self._table:
                self._roles(panel, self._table)
            else:
                panel.text(
                    "A plain CSV has a line for each object, with its numbers and its class. The "
                    "app reads Excel, ARFF, Parquet and more, and its saved scenes open here."
                )
        except ValueError as error:
            self._show_controls(panel, "rest")
            panel.text(f"{error} Your present data stays as it is.", "problem")
        return panel

    def _take(self, name: str, encoded: str) -> None:
        try:
            self._open(name, base64.b64decode(encoded))
        except ValueError as error:
            raise ValueError(f"{shortened(name, 60)} cannot be used. {error}") from error

    def _open(self, name: str, content: bytes) -> None:
        if is_scene_file(content):
            self._space.load(from_json(content))
        elif len(content) > MAX_PLAIN_BYTES:
            most = MAX_PLAIN_BYTES // MEGABYTE
            raise ValueError(f"A table may have {most} MB here. Open this one in the app.")
        elif (link := link_in(content.decode(errors="replace"))) is not None:
            self._space.load(from_link(link))
        elif re.fullmatch(rb"\s*https?://\S+\s*", content):
            raise ValueError("That address has no scene in it. Open it in the address bar.")
        else:
            self._table = read_plain(content)
            self._name, self._content, self._chosen = name[:MAX_TITLE_CHARACTERS], content, {}

    def _choose(self, name: str, value: Any) -> None:
        if name == "header":
            self._table, self._chosen = read_plain(self._content, value), {}
        elif name in ("set", "label"):
            self._chosen = {}
        self._chosen[name] = value

    def _roles(self, panel: Panel, table: PlainTable) -> None:
        names = table.column_names
        shape = f"{counted(len(table.row_ids), 'row')}, {counted(len(names), 'column')}"
        panel.text(f"{self._name}: {shape}", "plain")
        top = {name: table[name].cells[:_PREVIEW_ROWS] for name in names[:_PREVIEW_COLUMNS]}
        panel.table("The first rows", top)
        self._tick("header", "The first row holds names", table.has_header)
        if not (labels := table.labels()):
            raise ValueError(f"No column holds from 2 to {MAX_CLASSES} classes. Add a label.")
        help = "The column that says which class each row belongs to."
        label = self._ask("label", "Label column", _named(labels), labels[0], help)
        counts = table.classes(label)
        positive = self._ask(
            "positive",
            "Positive class",
            {name: f"{shortened(name)} ({counted(n, 'row')})" for name, n in counts.items()},
            propose_positive(counts)[0],
            "The class to retrieve. Every other class counts as negative.",
        )
        others: dict[Any, str] = {None: "None"} | _named([name for name in names if name != label])
        guess = guess_roles(table, label)._asdict()
        asked = ROLES.items() if len(names) > 2 else ()
        roles = Roles(*(self._ask(r, title, others, guess[r], help) for r, (title, help) in asked))
        select = partial(table.select, label, positive, roles=roles)
        offered, guessed = (
            [name for name in each if name not in roles]
            for each in (table.numeric(label), table.features(label))
        )
        self._fit_on(panel, self._name, offered, guessed, select, int(table.row_ids.max()))

    def _fit_on(
        self,
        panel: Panel,
        title: str,
        offered: Sequence[str],
        guessed: Sequence[str],
        select: Callable[[Sequence[str]], Dataset],
        last_id: int = 0,
    ) -> None:
        view, features = ALL, list(guessed)
        if len(offered) > 2:
            first = COLUMNS if len(guessed) == 2 else ALL
            view = self._ask("view", "Fit on", _named((ALL, COLUMNS, COMPONENTS)), first, HELP)
        if view == COLUMNS:
            ranked = [*guessed, *(name for name in offered if name not in guessed)]
            sides = zip(("Across", "Up"), ranked, strict=False)
            features = [self._ask(side, side, _named(offered), name) for side, name in sides]
        self._show_controls(panel, "roles")
        if view != COLUMNS and len(offered) <= _MOST_CHECKBOXES:
            features = [name for name in offered if self._tick(f":{name}", name, name in guessed)]
            self._show_controls(panel, "features")
        if view != ALL and len(set(features)) < 2:
            raise ValueError("Choose two different features.")
        data = select(features)
        if data.X.size + len(data) > MAX_SAVED_CELLS:
            raise ValueError(f"At most {MAX_SAVED_CELLS:,} numbers fit here. Use fewer features.")

        def explore() -> None:
            viewed, caption = as_viewed(data, view)
            like = self._space.scene
            self._space.load(scene_of(viewed, title, caption, like=like, last_given_id=last_id))

        panel.button("Explore", explore, remark=sizes_of(data), primary=True)
        for note in data.notes:
            panel.text(note)

    def _ask(
        self, name: str, label: str, options: Mapping[Any, str], first: Any, help: str = ""
    ) -> Any:
        """Describe a control, and return its value."""
        value = self._chosen.get(name, first)
        value = value if value in options else first
        self._controls.append(
            {
                "name": name,
                "label": label,
                "help": help,
                "kind": "checkbox" if isinstance(first, bool) else "select",
                "group": "data",
                "value": value,
                "options": list(options.items()),
                "enabled": True,
                "note": "",
            }
        )
        return value

    def _tick(self, name: str, label: str, first: bool) -> bool:
        return bool(self._ask(name, label, {False: "off", True: "on"}, first))

    def _show_controls(self, panel: Panel, key: str) -> None:
        """Add those that were described since the last call."""
        controls, self._controls = self._controls, []
        if controls:
            key = panel.keyed(key, self._choose)
            panel.blocks.append({"kind": "controls", "key": key, "controls": controls})


def _named(names: Sequence[str]) -> dict[str, str]:
    return {name: shortened(name, 40) for name in names}
