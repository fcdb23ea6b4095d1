"""Start the app: `streamlit run app.py`."""

from optprec_ui.hosts.streamlit.shell import run_app

run_app()
