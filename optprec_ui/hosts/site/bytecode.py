"""Compiles the modules that a first refit imports, which is most of what a browser would wait for.

Only the same Python can write its bytecode, so the pinned Pyodide does it, under Node.
"""

import io
import zipfile
from pathlib import Path

from .packages import Packages

_SCRIPT = """
import ast, importlib.util, marshal, site, sys, zipfile
zipfile.ZipFile("/packages.zip").extractall(site.getsitepackages()[0])
sys.path_importer_cache.clear()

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
        tree = ast.parse(spec.loader.get_data(spec.origin))
        # Docstrings are a quarter of the size. A dataclass without one would slowly write its own.
        for node in ast.walk(tree) if name.startswith("optprec") else ():
            if isinstance(node, ast.ClassDef) and node.decorator_list:
                node.body += ast.parse("__doc__ = __qualname__").body
        code = compile(tree, name, "exec", 0, True, optimize=2)
        compiled[name] = header + marshal.dumps(code)
with zipfile.ZipFile("/bytecode.zip", "w") as archive:
    for name, content in compiled.items():
        archive.writestr(name, content)
"""


def compiled_modules(packages: Packages, standard: bytes, installed: bytes) -> dict[str, bytes]:
    """Each module's bytecode, by its path in the zip of Python's library or of the packages."""
    files = {"standard.zip": standard, "packages.zip": installed, "script.py": _SCRIPT.encode()}
    output = packages.run_node([Path(__file__).with_suffix(".mjs")], ("pyodide", "highs"), files)
    with zipfile.ZipFile(io.BytesIO(output)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
