"""Compiles the modules that a first refit imports, which is most of what a browser would wait for.

Only the same Python can write its bytecode, so the pinned Pyodide does it, under Node.
"""

import io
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
    files = {"packages.zip": installed, "script.py": _SCRIPT.encode()}
    output = packages.run_node([Path(__file__).with_suffix(".mjs")], ("pyodide", "highs"), files)
    with zipfile.ZipFile(io.BytesIO(output)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
