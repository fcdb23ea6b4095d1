"""Read labelled points from files as people save them.

`read_table` turns a file into columns, and `select_dataset` picks the label, the positive class
and the features among them. `read_dataset` does both.
"""

from .errors import AmbiguousFileError
from .formats import read_table
from .selection import read_dataset, select_dataset
from .table import Table

__all__ = ["AmbiguousFileError", "Table", "read_dataset", "read_table", "select_dataset"]
