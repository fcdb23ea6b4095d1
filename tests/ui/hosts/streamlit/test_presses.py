"""A press on a dialog's button counts once, even if Streamlit ends its run early."""

import pytest
from streamlit.testing.v1 import AppTest


def script():
    import streamlit as st

    from optprec_ui.hosts.streamlit.dialogs import open_dialog
    from optprec_ui.hosts.streamlit.sections.blocks import draw
    from optprec_ui.session.panel import Panel

    state = st.session_state
    if state.pop("ended", False):
        st.stop()
    if state.pop("opened_again", False):
        open_dialog("share")
    done, panel = state.setdefault("done", []), Panel("Share")
    for label in ("One", "Two"):
        panel.button(label, lambda label=label: done.append(label))
    draw(panel)


@pytest.mark.parametrize(
    ("ended", "opened_again", "done"),
    [(False, False, ["Two"]), (True, False, ["Two"]), (True, True, [])],
)
def test_a_press_outlasts_its_run_but_not_its_dialog(ended, opened_again, done):
    app = AppTest.from_function(script, default_timeout=60).run()
    app.session_state.ended = ended
    app.button[1].click().run()
    app.session_state.opened_again = opened_again
    app.run().run()
    assert not app.exception
    assert app.session_state.done == done
