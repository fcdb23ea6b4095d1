"""Makes a link to a heading land there."""

import streamlit as st

from optprec_ui.session.work import call

from . import component

_KEY = "address-fragment"


def land_on_anchor() -> None:
    """Hold the heading that the address names in view while the page above it grows."""
    component.receive(_KEY)
    with st.container(key="offscreen-anchor"):
        component.mount("hosts/streamlit/anchor", _KEY, call(str))
