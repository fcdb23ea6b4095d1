"""Draws the points as a table that can be edited."""

from typing import Any

import streamlit as st

from optprec_ui.session.blocks import PointRow, PointsBlock


def point_table(block: PointsBlock) -> list[PointRow] | None:
    """Return the rows once the user applies their changes."""
    import pandas as pd

    # As text, since a column of numbers drops what it cannot read without a word.
    # The features go by position here, since a user's may well be called "id".
    features = [f"x{position}" for position in range(len(block["features"]))]
    kinds = {"id": "int64", **dict.fromkeys(features, "object"), "positive": "bool", "held": "bool"}
    rows = [(point, *cells, *flags) for point, cells, *flags in block["rows"]]
    config = st.column_config
    columns: dict[str, Any] = {
        "id": config.NumberColumn(disabled=True, format="%d", help="The row in your file, if any."),
        **dict(zip(features, map(config.TextColumn, block["features"]), strict=True)),
        "positive": config.CheckboxColumn(default=False),
        "held": config.CheckboxColumn("held out", default=False),
    }
    with st.form("points", border=False):
        edited = st.data_editor(
            pd.DataFrame(rows, columns=list(kinds)).astype(kinds),
            num_rows="dynamic",
            hide_index=True,
            height=280,
            column_config=columns,
            key=block["key"],
            placeholder="",
        )
        if not st.form_submit_button("Apply changes"):
            return None
    filled = edited.astype(object).where(edited.notna(), None).to_numpy().tolist()
    return [
        (point, [cell or "" for cell in cells], bool(positive), bool(held_out))
        for point, *cells, positive, held_out in filled
    ]
