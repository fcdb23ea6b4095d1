"""Where the browser's files are."""

import importlib.util
import posixpath
import re
from pathlib import Path

STATIC = Path(__file__).with_name("static")
STYLES = [
    *sorted(STATIC.glob("figures/*.css")),
    *sorted(STATIC.glob("views/explorer/*.css")),
    STATIC / "session/blocks.css",
]


def plotly_folder() -> Path:
    """Find the plotly.js that ships inside the plotly package, without importing that."""
    spec = importlib.util.find_spec("plotly")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("The plots need the plotly package: pip install plotly.")
    return Path(spec.origin).with_name("package_data")


def plotly_source() -> str:
    return (plotly_folder() / "plotly.min.js").read_text(encoding="utf-8")


def module_graph(entry: str) -> dict[str, str]:
    """The code of a module in static/ and of all that it imports, each after its own imports.

    A module that is not served from a folder has none for "./" to refer to, so each import is
    rewritten to the name under which it is listed here.
    """
    modules: dict[str, str] = {}

    def visit(name: str) -> None:
        source = (STATIC / name).read_text(encoding="utf-8")
        for relative in re.findall(r'from "(\.[^"]+)"', source):
            needed = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
            source = source.replace(f'from "{relative}"', f'from "{needed}"')
            if needed not in modules:
                visit(needed)
        modules[name] = source

    visit(entry)
    return modules
