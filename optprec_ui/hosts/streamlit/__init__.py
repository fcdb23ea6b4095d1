"""The Streamlit host. Nothing outside this package and pages/ draws with Streamlit."""
