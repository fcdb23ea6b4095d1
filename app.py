"""Start the app: `streamlit run app.py`."""

from optprec_ui.shell import run_app

run_app()
