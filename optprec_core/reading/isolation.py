"""Run a native reader where it can do no harm.

On a damaged file, calamine can abort and SciPy's MATLAB reader can crash, and both allocate
whatever a header asks for. No `except` catches that, and it would end the app for all its users.
"""

import json
import os
import re
import subprocess
import sys

from .. import limits
from . import native_readers
from .errors import check_shape, check_unpacked, damaged

_SECONDS = 60
# Thread stacks and Arrow's own allocator reserve memory that would count against the limit.
_FRUGAL = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "ARROW_DEFAULT_MEMORY_POOL": "system",
}


def run_reader(kind: str, content: bytes, **options: object) -> bytes:
    """Return the output of one of the `native_readers`, or raise a ValueError."""
    if sys.platform == "emscripten":
        raise ValueError(f"A browser cannot read this {kind}. Save it as CSV, or use the app.")
    sizes = {
        "rows": limits.MAX_ROWS,
        "columns": limits.MAX_COLUMNS,
        "cells": limits.MAX_CELLS,
        "unpacked": limits.MAX_UNPACKED_BYTES,
    }
    settings = json.dumps({"kind": kind, "limits": sizes, **options})
    try:
        # -P keeps the script's neighbours from shadowing modules of the standard library.
        child = subprocess.run(
            [sys.executable, "-P", native_readers.__file__, settings],
            input=content,
            capture_output=True,
            timeout=_SECONDS,
            env=os.environ | _FRUGAL,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise ValueError(
            f"This {kind} takes more than {_SECONDS} s to read, the limit. Export it as CSV."
        ) from None
    if child.returncode == 0:
        return child.stdout
    if child.returncode == native_readers.PAST_LIMIT:
        found = json.loads(child.stdout)
        check_shape(found["rows"], found["columns"])
        check_unpacked(found["unpacked"])
    if child.returncode == native_readers.PASSWORD:
        raise ValueError(f"This {kind} has a password. Save it without one.")
    is_huge = re.search(b"memory allocation|Cell limit exceeded", child.stderr)
    if child.returncode == native_readers.OUT_OF_MEMORY or is_huge:
        raise ValueError(
            f"This {kind} is damaged or spans more than {limits.MAX_CELLS:,} cells, the limit. "
            "Copy the table alone into a new file."
        )
    if b"ModuleNotFoundError" in child.stderr:
        raise ModuleNotFoundError(child.stderr.decode(errors="replace").splitlines()[-1])
    raise damaged(kind)
