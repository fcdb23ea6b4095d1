"""The Optimal Mean-Precision Classifier of Tax, Loog and Duin, and the mathematics around it.

The public names are listed in ``__init__.pyi`` and imported on first use, so that the app draws
its first plot without waiting for scikit-learn or pandas.
"""

import lazy_loader

from ._pickles import add_stand_ins

__version__ = "0.3.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
add_stand_ins()
