import gc
import weakref

from streamlit.testing.v1 import AppTest

from optprec_ui.session.work import Job, Progress, call


def work():
    yield Progress(0, "Working")
    return "done"


def page():
    import streamlit as st

    from optprec_ui.hosts.streamlit import progress

    if "job" in st.session_state:
        st.text(str(progress.result_of(st.session_state.job, "The work")))


def test_a_button_acts_on_its_job_but_does_not_keep_it_alive():
    app = AppTest.from_function(page, default_timeout=60)
    app.session_state.job = Job(call(work))
    app.session_state.job.stop()
    job = weakref.ref(app.session_state.job)
    app.run().button[0].click().run()
    assert app.text[-1].value == "done"
    del app.session_state["job"]
    app.run()
    gc.collect()
    assert job() is None
