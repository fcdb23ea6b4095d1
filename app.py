"""Start the app: `streamlit run app.py`."""

from optprec_ui.app.shell import run_app

run_app()
