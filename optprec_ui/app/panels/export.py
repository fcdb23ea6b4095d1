"""The dialog with the downloads."""

import streamlit as st

from ...explorer import Explorer, View, exports
from ..dialogs import close_dialog


@st.dialog("Export", on_dismiss=close_dialog)
def export_dialog(explorer: Explorer, view: View) -> None:
    """Offer the files that Python makes, and the pictures that the browser does."""
    for label, name, content in exports.on_offer(view):
        st.download_button(label, content, name, on_click="ignore", width="stretch")
    for kind in ("png", "svg") if view.run else ():
        if st.button(f"Figures at this stage ({kind.upper()})", width="stretch"):
            explorer.apply([{"type": "picture", "format": kind}])
            st.rerun()
