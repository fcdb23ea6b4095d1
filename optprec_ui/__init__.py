"""The explorer and the other pages, their hosts, and the command line."""

from optprec_core import __version__ as __version__
