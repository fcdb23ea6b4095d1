"""The explorer, whatever hosts it. Nothing in this package imports Streamlit."""

from .explorer import Explorer, View

__all__ = ["Explorer", "View"]
