"""Writing a command's file."""

import os
import shutil
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """Write beside a file and then replace it, so that a failure leaves the old one as it was."""
    if path.exists() and not path.is_file():
        # A pipe or a device cannot be replaced.
        path.write_bytes(content)
        return
    target = path.resolve()
    beside = target.with_name(f".{target.name[:100]}.{os.getpid()}.part")
    try:
        beside.write_bytes(content)
        if target.exists():
            target.open("ab").close()
            shutil.copymode(target, beside)
        beside.replace(target)
    except OSError as error:
        raise ValueError(f"Cannot write {path}: {error.strerror}. Nothing was changed.") from None
    finally:
        if beside.exists():
            beside.unlink()
