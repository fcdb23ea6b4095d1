"""Short modules that replace those which a start would import, or mostly import, for nothing.

Each has the names that its pinned package asks for. The build starts Python on them and fits a
scene, so it fails if a new pin needs more.
"""

STANDARD = {
    # There is no event loop, and no package is installed later.
    "asyncio.py": b"get_event_loop = None",
    "pyodide/webloop.py": b"def _initialize_event_loop(): pass",
    "pyodide/_package_loader.py": b"""import pathlib, site
SITE_PACKAGES = DSO_DIR = pathlib.Path(site.getsitepackages()[0])
def init_loaded_packages(): pass""",
    # NumPy does without it.
    "ctypes/__init__.py": b"raise ImportError",
}
INSTALLED = {
    "numpy/_core/_add_newdocs.py": b"",
    "numpy/_core/_add_newdocs_scalars.py": b"",
    # The same random numbers, without four libraries of other generators.
    "numpy/random/__init__.py": b"""from ._generator import Generator
from ._pcg64 import PCG64
def default_rng(seed=None):
    return seed if isinstance(seed, Generator) else Generator(PCG64(seed))
def __getattr__(name):
    if name != "RandomState":
        raise AttributeError(name)
    from .mtrand import RandomState
    return RandomState""",
}
