"""The files that static/hosts/site/worker.js loads: Python, HiGHS, the wheels, and our own code."""

import gzip
import io
import json
import re
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

import optprec_core
from optprec_core.data.bundled import BUNDLED, SAVED_FOLDER, bundled_arrays
from optprec_ui.assets import STATIC, STYLES, module_graph

from . import stand_ins
from .bytecode import compiled_modules
from .packages import WHEELS, Packages

Files = dict[str, bytes]
DIGITS = "load_digits"
"""The one dataset that is fetched only when it is chosen."""

_CORE, _UI = Path(optprec_core.__file__).parent, STATIC.parent
# What only a developer, a server or a terminal has a use for.
_UNUSED = re.compile(
    r"(^|/)(tests|testing|f2py|distutils|include|_pyinstaller)/|\.(pyi|a|h|pxd)$"
    r"|\.dist-info/(RECORD|licenses/)|^(unittest|doctest|pydoc|pdb|bdb|trace|pstats|pickletools"
    r"|_pyrepl|optparse|multiprocessing|xmlrpc|wsgiref|mailbox|imaplib|smtplib|ftplib|asyncio"
    r"|concurrent|numpy/fft|numpy/linalg/lapack_lite)[./]"
)


def runtime_files(packages: Packages) -> tuple[Files, bytes]:
    """What changes only with the pins, and so may stay in a browser between builds; and our code.

    A plain file server compresses nothing and may not know ".mjs" or ".wasm". So scripts end in
    ".js", and the rest is gzipped under a name that no server takes for an encoding.
    """

    def pyodide(name: str) -> bytes:
        return packages.member("pyodide", name)

    with zipfile.ZipFile(io.BytesIO(pyodide("python_stdlib.zip"))) as library:
        standard = dict(_used_files(library)) | stand_ins.STANDARD
    wheels, own = dict(_wheel_files(packages)) | stand_ins.INSTALLED, _own_code()
    bytecode = compiled_modules(
        packages, _archive(standard.items()), _archive((wheels | own).items())
    )

    def packed(files: Files) -> bytes:
        return gzipped(
            _archive(
                (f"{name}c", bytecode[name]) if name in bytecode else (name, content)
                for name, content in files.items()
            )
        )

    lock = json.loads(pyodide("pyodide-lock.json")) | {"packages": {}}
    pinned = {
        "pyodide.js": pyodide("pyodide.mjs"),
        "pyodide-module.js": pyodide("pyodide.asm.mjs"),
        "highs.js": packages.member("highs", "build/highs.mjs"),
        "lock.bin": gzipped(json.dumps(lock).encode()),
        "python.bin": gzipped(pyodide("pyodide.asm.wasm")),
        "highs.bin": gzipped(packages.member("highs", "build/highs.wasm")),
        "standard.bin": packed(standard),
        "wheels.bin": packed(wheels),
    }
    return pinned, packed(own)


def _own_code() -> Files:
    """Both packages whole. A module that the browser never imports costs a kilobyte or two."""
    files = {"highspy.py": Path(__file__).with_name("highs_in_browser.py").read_bytes()}
    exported_page = [
        *STYLES,
        *(STATIC / name for name in module_graph("views/explorer/standalone.js")),
    ]
    for package, more in ((_CORE, []), (_UI, exported_page)):
        for path in (*sorted(package.rglob("*.py")), package / "__init__.pyi", *more):
            files[path.relative_to(package.parent).as_posix()] = path.read_bytes()
    for loader in sorted({each.loader for each in BUNDLED.values()} - {DIGITS}):
        files[f"{SAVED_FOLDER.relative_to(_CORE.parent).as_posix()}/{loader}.npz"] = saved_set(
            loader
        )
    return files


def saved_set(loader: str, compression: int = zipfile.ZIP_STORED) -> bytes:
    """One of scikit-learn's datasets, as `bundled_arrays` reads it in a browser."""
    arrays = ((f"{name}.npy", _saved(array)) for name, array in bundled_arrays(loader).items())
    return _archive(arrays, compression)


def _saved(array: np.ndarray) -> bytes:
    np.save(buffer := io.BytesIO(), array)
    return buffer.getvalue()


def _wheel_files(packages: Packages) -> Iterator[tuple[str, bytes]]:
    for name in WHEELS:
        with zipfile.ZipFile(packages.files[name]) as wheel:
            yield from _used_files(wheel)


def _used_files(archive: zipfile.ZipFile) -> Iterator[tuple[str, bytes]]:
    return ((path, archive.read(path)) for path in archive.namelist() if not _UNUSED.search(path))


def _archive(files: Iterable[tuple[str, bytes]], compression: int = zipfile.ZIP_STORED) -> bytes:
    """A zip without dates, so that builds repeat, and uncompressed, so that Python need not."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files:
            archive.writestr(zipfile.ZipInfo(name), content, compression)
    return buffer.getvalue()


def gzipped(content: bytes) -> bytes:
    return gzip.compress(content, 6, mtime=0)
