"""Run every benchmark, or the ones named: `python -m benchmarks [NAME ...]`."""

import os
import platform
import subprocess
import sys
from importlib.metadata import version

NAMES = (
    "fit",
    "page",
    "inspector",
    "text",
    "faces",
    "site",
    "classroom",
    "marking",
    "ranking",
    "planted",
    "sweep",
    "removals",
    "direct",
    "pairwise",
    "quality",
    "table1",
)

if __name__ == "__main__":
    packages = ("numpy", "scipy", "scikit-learn", "highspy", "streamlit", "plotly")
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    print(", ".join(f"{name} {version(name)}" for name in packages))
    failed = []
    for name in sys.argv[1:] or NAMES:
        print(f"\n## {name}\n", flush=True)
        # A process each, so that none inherits another's memory or imports.
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=False).returncode:
            failed.append(name)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
