"""The controls in which a table's columns get their roles."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from optprec_core.dataset import Dataset
from optprec_core.limits import MAX_CLASSES

from ...notation import counted
from ...panels.fitting_on import ALL, COLUMNS, COMPONENTS, HELP, ROLES, as_viewed, sizes_of
from ..widgets import problem, remarks

if TYPE_CHECKING:
    from optprec_core.reading import Table
    from optprec_core.reading.roles import Roles

_FILL = "Fill gaps with the median"


class Choice(NamedTuple):
    """The data that the user settled on, its heading, and the last id among its source's rows."""

    data: Dataset
    title: str
    caption: str
    last_given_id: int = 0


def choose_roles(title: str, token: str, table: "Table") -> Choice | None:
    """Preview a table, and ask for its label, positive class and features.

    `token` starts the key of every control. There is a choice once the user presses Explore.
    """
    from optprec_core import reading
    from optprec_core.reading.features import has_value, sort_features

    names = table.column_names
    st.text(f"{title}: {counted(len(table), 'row')}, {counted(len(names), 'column')}")
    st.dataframe(table.preview(50), height=145, row_height=26, placeholder="")
    label, right = _choose_label(token, table)
    if label is None:
        return None
    token, counts = f"{token}-{names.index(label)}", table.classes(label)
    if len(counts) > MAX_CLASSES:
        problem(f"That column has {len(counts):,} different values. Choose one that holds classes.")
        return None
    guess = _guessed(reading.guess_positive, table, label)
    positive = right.multiselect(
        "Positive class",
        counts,
        [guess] if guess else list(counts)[:1],
        format_func=lambda name: f"{name} ({counted(counts[name], 'row')})",
        **_kept(token, "positive"),
        help="The class to retrieve, or several. Every other class counts as negative.",
    )
    if not positive:
        problem("Choose the class to retrieve.")
        return None
    roles = _choose_other_roles(token, table, label)
    token = f"{token}-{[names.index(name) for name in roles if name]}"
    try:
        table_of_features = table.without(roles)
    except ValueError as error:
        problem(str(error))
        return None
    guessed = sort_features(table_of_features, label, positive)[0]

    def select(features: Sequence[str]) -> Dataset:
        has_gaps = not all(has_value(table[name]).all() for name in features)
        fill_gaps = has_gaps and st.checkbox(
            _FILL,
            **_kept(token, "fill"),
            help="Otherwise a row with a gap in any chosen feature is dropped.",
        )
        # Left to guess them again, the reader notes which columns it left out, and why.
        is_guess = tuple(features) == guessed
        return reading.select_dataset(
            table,
            label=label,
            positive=positive,
            features=None if is_guess else features,
            code_text=not is_guess,
            fill_gaps=fill_gaps,
            **roles._asdict(),
        )

    in_order = dict.fromkeys(table.numeric_columns + names)
    offered = [name for name in in_order if name != label and name not in roles]
    choice = choose_view(title, token, offered, guessed, select)
    return choice and choice._replace(last_given_id=int(table.row_ids.max()))


def _choose_label(token: str, table: "Table") -> tuple[str | None, DeltaGenerator]:
    """Return the label, or None while it is in doubt, and the place beside its control."""
    from optprec_core.reading import AmbiguousFileError, guess_label

    guess, candidates, question = None, {}, "No column looks like a label. Choose one, or add one."
    try:
        guess = guess_label(table)
    except AmbiguousFileError as error:
        candidates, question = error.choices, error.question
    except ValueError:
        pass
    names = list(dict.fromkeys([*map(str, candidates.values()), *table.column_names]))
    above = st.container()
    left, right = st.columns(2)
    label = left.selectbox(
        "Label column",
        names,
        None if guess is None else names.index(guess),
        placeholder="Choose the label",
        **_kept(token, "label"),
        help="The column that says which class each row belongs to.",
    )
    if label is None:
        above.text(question)
        with right:
            remarks(candidates)
    return label, right


def _choose_other_roles(token: str, table: "Table", label: str) -> "Roles":
    from optprec_core.reading.roles import Roles, guess_roles

    others = [name for name in table.column_names if name != label]
    if len(others) < 2:
        return Roles()
    guess = guess_roles(table, label)
    with st.container() if any(guess) else st.expander("An id, a split, or another model's scores"):
        chosen = [
            column.selectbox(
                title,
                [None, *others],
                others.index(name) + 1 if name else 0,
                format_func=lambda name: "None" if name is None else name,
                help=help,
                **_kept(token, title),
            )
            for column, (title, help), name in zip(
                st.columns(3), ROLES.values(), guess, strict=True
            )
        ]
    return Roles(*chosen)


def _in_own_terms(sentence: str) -> str:
    """Name the dialog's control where the reader names an argument."""
    return sentence.replace("pass fill_gaps=True", f"tick “{_FILL}”")


def _guessed(guess: Callable[..., Any], *arguments: Any) -> Any:
    """A guess that fails leaves its control for the user to fill in."""
    try:
        return guess(*arguments)
    except ValueError:
        return None


def choose_view(
    title: str,
    token: str,
    offered: Sequence[str],
    guessed: Sequence[str],
    select: Callable[[Sequence[str]], Dataset],
) -> Choice | None:
    """Ask which features to fit on and how to show them. `select` makes the dataset of some."""
    view = None
    if len(offered) > 2:
        view = st.radio(
            "Fit on",
            (ALL, COLUMNS, COMPONENTS),
            index=1 if len(guessed) == 2 else 0,
            horizontal=True,
            **_kept(token, "view"),
            help=HELP,
        )
    if view == COLUMNS:
        ranked = [*guessed, *(name for name in offered if name not in guessed)]
        features = [
            column.selectbox(side, offered, offered.index(name), **_kept(token, side))
            for column, side, name in zip(st.columns(2), ("Across", "Up"), ranked, strict=False)
        ]
    else:
        features = st.multiselect(
            "Features",
            offered,
            guessed,
            **_kept(token, "features"),
            help="A column of words is coded 0, 1, … in sorted order.",
        )
    if len(set(features)) < (1 if view in (None, ALL) else 2) and offered:
        problem("Choose a feature." if view in (None, ALL) else "Choose two different features.")
        return None
    try:
        data = select(features)
    except ValueError as error:
        problem(f"{_in_own_terms(str(error))} Your present data stays as it is.")
        return None

    with st.container(horizontal=True, vertical_alignment="center"):
        chosen = st.button("Explore", type="primary")
        st.text(sizes_of(data))
    remarks(sorted(map(_in_own_terms, data.notes), key=lambda note: not note.startswith("Warning")))
    if not chosen:
        return None
    data, caption = as_viewed(data, view)
    return Choice(data, title, caption)


def _kept(token: str, name: str) -> dict[str, Any]:
    """Have a control remember its choice when the dialog is opened again."""
    return {"key": f"{token}-{name}", "persist_state": "session"}
