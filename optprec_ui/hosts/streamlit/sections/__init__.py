"""Groups of Streamlit controls, each of which shows or changes one part of the scene."""
