"""Makes a link to a heading land there."""

import streamlit as st

from ..work import call
from . import component

_KEY = "address-fragment"


def land_on_anchor() -> None:
    """Hold the heading that the address names in view while the page above it grows."""
    component.receive(_KEY)
    with st.container(key="offscreen-anchor"):
        component.mount("bridge/anchor", _KEY, call(str))
