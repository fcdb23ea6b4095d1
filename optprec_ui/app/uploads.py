"""Frees an upload, which Streamlit would hold on to until the user leaves."""

import logging
from typing import Any


def release_upload(file: Any) -> None:
    """Ask Streamlit to drop its copy. It has no public way to, so this may fail, and only logs."""
    try:
        from streamlit.runtime.scriptrunner import get_script_run_ctx

        context: Any = get_script_run_ctx()
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
    except (ImportError, AttributeError, TypeError) as error:
        logging.getLogger(__name__).warning("An upload stays in memory for now: %s", error)
