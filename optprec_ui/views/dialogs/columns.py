"""The part of the data dialog in which a table's columns get their roles."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from optprec_core.data.dataset import Dataset
from optprec_core.data.labels import propose_positive
from optprec_core.limits import MAX_CLASSES
from optprec_core.reading import AmbiguousFileError, Table, select_dataset
from optprec_core.reading.features import has_value, sort_features
from optprec_core.reading.labels import choose_label
from optprec_core.reading.roles import Roles, guess_roles
from optprec_core.reading.rows import class_sizes, complete_rows
from optprec_core.reading.spelling import number_name
from optprec_ui.notation import counted, shortened
from optprec_ui.session.contract import Control
from optprec_ui.session.panel import Panel, control

from .open_file import FILL, ask

_ALL, _COLUMNS, _COMPONENTS = _VIEWS = "All features", "Two columns", "Two principal components"
_ROLES = {
    "id": ("Id", "What you call each row. It is shown beside the row's number, and exported."),
    "split": ("Split", "Says train or test in each row. Without one, a share is held out."),
    "scores": ("Your model's scores", "To compare with. The likeliest positives score highest."),
    "text": ("Text", "A column of messages. Its most telling words become features."),
}
_PREVIEW_ROWS, _PREVIEW_COLUMNS = 3, 50

Choice = tuple[Dataset, bool]
"""The data, and whether its principal components are to be fitted on."""


@dataclass
class ColumnChoices:
    """Adds controls to a panel, and keeps what the user sets in `chosen`. The rest is guessed.

    Each method returns None while a question is open, and raises a ValueError for a bad choice.
    """

    panel: Panel
    chosen: dict[str, Any]

    def of_table(self, title: str, table: Table) -> Choice | None:
        """Preview a table, and ask for its label, positive class, roles and features."""
        self._preview(title, table)
        left, right = (ColumnChoices(part, self.chosen) for part in self.panel.side_by_side())
        if (label := left._label(table)) is None:
            return None
        positive, roles = right._positive(table, label), self._roles(table, label)
        others = roles.rest_of(table)
        guessed = sort_features(others, label, positive, has_text=bool(roles.text))[0]

        def select(features: Sequence[str]) -> Dataset | None:
            # Left to guess them again, the reader notes which columns it left out, and why.
            is_guess, fill_gaps = tuple(features) == guessed, self.chosen.get("fill_gaps", False)
            try:
                return select_dataset(
                    table,
                    label=label,
                    positive=positive,
                    features=None if is_guess else features,
                    code_text=not is_guess,
                    fill_gaps=fill_gaps,
                    **roles._asdict(),
                )
            except AmbiguousFileError as error:
                ask(self.panel, error, self._set)
                features = ()
                return None
            finally:
                if not all(has_value(table[name]).all() for name in features):
                    box = control("fill_gaps", FILL, None, fill_gaps is True)
                    self.panel.controls("gaps", [box], self._set)

        offered = [name for name in others.column_names if name != label]
        offered.sort(key=lambda name: not table[name].is_numeric)
        if not roles.text:
            return self.of_features(offered, guessed, select)
        beside = offered and self._several("features", "Other features", _named(offered), guessed)
        return (data, False) if (data := select(beside)) is not None else None

    def of_features(
        self,
        offered: Sequence[str],
        guessed: Sequence[str],
        select: Callable[[Sequence[str]], Dataset | None],
    ) -> Choice | None:
        """Ask which features to fit on, and how. `select` makes the dataset of some."""
        view = _ALL
        if len(offered) > 2:
            help = (
                "With all features, each stage is shown in a plane of its own. With two, you see "
                "the points as they are, and can draw on them."
            )
            first = _COLUMNS if len(guessed) == 2 else _ALL
            switch = self._select("view", "Fit on", _named(_VIEWS), first, help)
            self.panel.controls("view", [{**switch, "kind": "switch"}], self._set)
            view = switch["value"]
        if view == _COLUMNS:
            ranked = [*guessed, *(name for name in offered if name not in guessed)]
            sides = zip(("Across", "Up"), ranked, strict=False)
            axes = [self._select(side, side, _named(offered), name) for side, name in sides]
            self.panel.controls("axes", axes, self._set)
            features = [axis["value"] for axis in axes]
        else:
            features = self._several("features", "Features", _named(offered), guessed)
        if view != _ALL and len(set(features)) < 2:
            raise ValueError("Choose two different features.")
        data = select(features)
        return None if data is None else (data, view == _COMPONENTS)

    def _preview(self, title: str, table: Table) -> None:
        """Show the first rows as they were understood."""
        names, top = table.column_names, {}
        shape = f"{counted(len(table), 'row')}, {counted(len(names), 'column')}"
        for name, column in zip(names[:_PREVIEW_COLUMNS], table.columns, strict=False):
            numbers = enumerate(column.digits[:_PREVIEW_ROWS].tolist())
            top[name] = [number_name(x) if abs(x) < 1e15 else column.text(i) for i, x in numbers]
        self.panel.text(f"{title}: {shape}", "plain")
        self.panel.table("The first rows", top)

    def _label(self, table: Table) -> str | None:
        guess, candidates, question = None, {}, ""
        try:
            guess = choose_label(table)[0]
        except AmbiguousFileError as error:
            candidates = error.choices
            question = f"{error.question} It may be {', or '.join(candidates)}."
        except ValueError:
            question = "No column looks like a label. Choose one, or add one."
        names = _named([*map(str, candidates.values()), *table.column_names])
        help = "The column that says which class each row belongs to."
        label = self._select("label", "Label column", names, guess, help)
        self.panel.controls("label", [label], self._set)
        if label["value"] is None:
            self.panel.text(question, "plain")
        return label["value"]

    def _positive(self, table: Table, label: str) -> list[str]:
        if table[label].has_more_classes_than(MAX_CLASSES) or not (counts := table.classes(label)):
            raise ValueError(f"A label has from 2 to {MAX_CLASSES} classes. Choose another column.")
        whole = complete_rows(table, label, sort_features(table, label)[0])
        usable = class_sizes(table, label, whole)
        usable = counts if self.chosen.get("fill_gaps") is True else usable
        guess = propose_positive(usable if len(usable) > 1 else counts)[0]
        options = {name: f"{shortened(name)} ({counted(n, 'row')})" for name, n in counts.items()}
        if not (positive := self._several("positive", "Positive class", options, [guess])):
            raise ValueError("Choose the class to retrieve. All others count as negative.")
        return positive

    def _roles(self, table: Table, label: str) -> Roles:
        others = {"": "None"} | _named([name for name in table.column_names if name != label])
        guess = guess_roles(table, label)
        if len(others) < 3 and all(table[name].is_numeric for name in others if name):
            return Roles()
        controls = [
            self._select(role, title, others, name or "", help)
            for (role, (title, help)), name in zip(_ROLES.items(), guess, strict=True)
            # A lone column beside the label can only be the text.
            if len(others) > 2 or role == "text"
        ]
        heading = "An id, a split, another model's scores, or a text"
        self.panel.controls(
            "roles", controls, self._set, heading, "row" if any(guess) else "drawer"
        )
        return Roles(**{each["name"]: each["value"] or None for each in controls})

    def _set(self, name: str, value: Any) -> None:
        if name == "label":
            self.chosen.clear()
        self.chosen[name] = value

    def _select(
        self, name: str, label: str, options: Mapping[str, str], first: str | None, help: str = ""
    ) -> Control:
        value = self.chosen.get(name, first)
        return control(name, label, options, value if value in options else first, help)

    def _several(
        self, key: str, label: str, options: Mapping[str, str], first: Sequence[str]
    ) -> list[str]:
        ticked = dict.fromkeys(first, True) | self.chosen.setdefault(key, {})
        boxes = [
            control(name, text, None, ticked.get(name, False)) for name, text in options.items()
        ]
        self.panel.controls(key, boxes, self.chosen[key].__setitem__, label, "several")
        return [box["name"] for box in boxes if box["value"]]


def _named(names: Sequence[str]) -> dict[str, str]:
    return {name: shortened(name, 40) for name in names}
