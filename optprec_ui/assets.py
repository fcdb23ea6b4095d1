"""Where the browser's files are."""

import importlib.util
from pathlib import Path

STATIC = Path(__file__).with_name("static")
STYLES = [*sorted(STATIC.glob("plot/*.css")), *sorted(STATIC.glob("explorer/*.css"))]


def plotly_folder() -> Path:
    """Find the plotly.js that ships inside the plotly package, without importing that."""
    spec = importlib.util.find_spec("plotly")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("The plots need the plotly package: pip install plotly.")
    return Path(spec.origin).with_name("package_data")
