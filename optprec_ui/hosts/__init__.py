"""The four ways in: Streamlit, the course site, a notebook and the command line."""
