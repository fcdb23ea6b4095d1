from .hosts.notebook import explore as explore

__version__: str
