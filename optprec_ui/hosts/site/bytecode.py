"""Compiles the modules that a first refit imports, which is most of what a browser would wait for.

Only the same Python can write its bytecode, so the pinned Pyodide does it, under Node.
"""

import shutil
import subprocess
import tarfile
import tempfile
import zipfile
from pathlib import Path

from .packages import Packages

_SCRIPT = """
import importlib.util, marshal, site, sys, zipfile
import optprec_ui.hosts.site.visit
from optprec_ui.views.explorer import Explorer
from optprec_ui.figures.timeline import encoded

explorer = Explorer()
explorer.apply([{"type": "add", "stroke": "", "positive": True, "spots": [(0, 0)]}])
encoded(explorer.view(lambda job: job.work_for(60)).film)

# The header of a .pyc file that is never checked against its source (PEP 552).
header = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
compiled = {}
for module in list(sys.modules.values()):
    spec = getattr(module, "__spec__", None)
    if spec and str(spec.origin).endswith(".py"):
        name = spec.origin.removeprefix(site.getsitepackages()[0] + "/").split(".zip/")[-1]
        # Without docstrings, which are a quarter of the size.
        code = compile(spec.loader.get_data(spec.origin), name, "exec", 0, True, optimize=2)
        compiled[name] = header + marshal.dumps(code)
with zipfile.ZipFile("/bytecode.zip", "w") as archive:
    for name, content in compiled.items():
        archive.writestr(name, content)
"""


def compiled_modules(packages: Packages, installed: bytes) -> dict[str, bytes]:
    """Each module's bytecode, by the path of its source. `installed` is a zip of all packages."""
    if not (node := shutil.which("node")):
        raise ValueError("There is no node on the PATH. Install Node.js, which the build needs.")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name in ("pyodide", "highs"):
            with tarfile.open(packages.files[name]) as archive:
                archive.extractall(folder / name, filter="data")
        (folder / "packages.zip").write_bytes(installed)
        (folder / "script.py").write_text(_SCRIPT, "utf-8")
        command = [node, str(Path(__file__).with_suffix(".mjs"))]
        done = subprocess.run(
            command, cwd=folder, capture_output=True, text=True, errors="replace", check=False
        )
        if done.returncode:
            raise ValueError(
                "Node could not run the site's Python. Check that `node --version` is 20 or later. "
                f"It said: {done.stderr[-1500:]}"
            )
        with zipfile.ZipFile(folder / "bytecode.zip") as archive:
            return {name: archive.read(name) for name in archive.namelist()}
