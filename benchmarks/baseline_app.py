"""The explorer's four figures through `st.plotly_chart`: what the page is measured against.

The fit and the figures are cached, so that a step costs it no more than it has to.
"""

from typing import Any

import streamlit as st

from optprec_ui.figures.timeline import REMOVE, moment
from optprec_ui.scene.model import Recipe, gallery_scene
from optprec_ui.views.explorer import Explorer
from tests.support.stills import at, for_plotly


@st.cache_resource
def stills(size: int) -> list[dict[str, Any]]:
    scene = gallery_scene(Recipe("overlap", size, 0.25))
    film = Explorer(scene).view().film
    return [
        {
            name: for_plotly(at(plot["figure"], moment(k, REMOVE)))
            for name, plot in film["plots"].items()
        }
        for k in range(len(film["frames"]))
    ]


st.set_page_config(layout="wide")
stage = st.session_state.get("stage", 0) + st.button("Next stage") - st.button("Previous stage")
st.session_state.stage = stage
left, right = st.columns([62, 38])
for name, figure in stills(int(st.query_params.get("size", 160)))[stage].items():
    column, height = (left, 430) if name == "scatter" else (right, 140)
    marked = {"data": figure["data"], "layout": figure["layout"] | {"meta": stage}}
    column.plotly_chart(marked, theme=None, height=height, key=name)
