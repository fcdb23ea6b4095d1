"""The pages, for every host."""

from typing import NamedTuple


class Page(NamedTuple):
    """`name` is that of its file in pages/, and its address, but the first page is at `/`."""

    name: str
    title: str
    on_site: bool = False

    @property
    def site_address(self) -> str:
        return "" if self == PAGES[0] else f"{self.name}/"


PAGES = (
    Page("explorer", "Explorer", on_site=True),
    Page("lessons", "Lessons", on_site=True),
    Page("challenges", "Challenges", on_site=True),
    Page("mean_precision", "Mean precision", on_site=True),
    Page("discriminants", "Four discriminants"),
    Page("compare", "Compare"),
)
