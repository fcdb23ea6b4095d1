"""The points as a table that can be edited: the way to draw without a pointer."""

import numpy as np
import streamlit as st

from ...limits import MAX_TABLE_CELLS
from ...notation import typed_number
from ...scene import edits
from ...scene.workspace import Workspace
from ..widgets import problem, remarks


def point_table(space: Workspace) -> None:
    import pandas as pd

    points, data = space.scene.points, space.scene.points.data
    remarks(data.notes)
    if points.cells > MAX_TABLE_CELLS:
        st.caption(f"The table takes at most {MAX_TABLE_CELLS:,} numbers. Edit your file instead.")
        return
    # As text, since a column of numbers drops what it cannot read without a word.
    # The features go by position here, since a user's may well be called "id".
    features = [f"x{position}" for position in range(data.X.shape[1])]
    table = pd.DataFrame(data.X.astype(str), columns=features).assign(
        positive=data.y, held_out=points.held_out
    )
    table.insert(0, "id", data.row_ids)
    config = st.column_config
    columns = {
        "id": config.NumberColumn(disabled=True, format="%d", help="The row in your file, if any."),
        **{
            key: config.TextColumn(name)
            for key, name in zip(features, data.feature_names, strict=True)
        },
        "positive": config.CheckboxColumn(default=False),
        "held_out": config.CheckboxColumn("held out", default=False),
    }
    with st.form("points", border=False):
        st.caption("Change cells, add rows at the end or delete some, and then apply.")
        edited = st.data_editor(
            table,
            num_rows="dynamic",
            hide_index=True,
            height=280,
            column_config=columns,
            key=f"points-{points.digest}",
            placeholder="",
        )
        row = st.container(horizontal=True, vertical_alignment="center")
        if not row.form_submit_button("Apply changes"):
            return
    cells = edited[features].fillna("").to_numpy().ravel()
    try:
        scene = edits.retyped(
            space.scene,
            edited["id"].to_numpy(float, na_value=np.nan),
            np.reshape([typed_number(cell) for cell in cells], (-1, len(features))),
            *(edited[flag].fillna(False).to_numpy(bool) for flag in ("positive", "held_out")),
        )
    except ValueError as error:
        with row:
            problem(str(error))
        return
    space.commit(scene)
    st.rerun()
