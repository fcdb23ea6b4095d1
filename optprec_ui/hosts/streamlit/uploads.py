"""A place to drop a file, which frees the upload at once."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile


def uploader(
    label: str, place: str, take: Callable[[str, bytes], None], help: str | None = None
) -> None:
    """Hand each file's name and content to `take`."""
    # A new key empties the control, so that the same file can be dropped again.
    key = f"upload-{place}-{st.session_state.get('uploads', 0)}"

    def arrived() -> None:
        # A run that was cut short can leave the control behind, to report its file as deleted.
        if isinstance(file := st.session_state[key], UploadedFile):
            st.session_state.uploads = st.session_state.get("uploads", 0) + 1
            content = file.getvalue()
            # Streamlit has no public way to drop its own copy.
            context: Any = get_script_run_ctx()
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
            take(file.name, content)

    st.file_uploader(label, key=key, on_change=arrived, help=help)
