"""What crosses between a `Session` and static/hosting/. `make contract` writes the same types."""

from typing import Any, Literal, NotRequired, TypedDict

import msgspec

from ..contract import Live
from ..panels.blocks import Block


def encoded(message: object) -> bytes:
    """Write JSON, in which NaN is null and NumPy's numbers are plain ones."""
    return msgspec.json.encode(message, enc_hook=lambda number: number.item())


Place = Literal["dialog", "inspector"]


class Act(TypedDict):
    """Work the block that has this key."""

    type: Literal["act"]
    place: Place
    key: str
    values: list[Any]


class Request(TypedDict):
    """Numbered operations, which may have been sent before, and the panels that are open.

    Besides those of `contract.Operation` there are `Act`, "dismiss" for the notice, and "look",
    which only asks for a reply.
    """

    client: str
    operations: list[dict[str, Any]]
    dialog: str | None
    inspector: str | None


class PanelContent(TypedDict):
    title: str
    blocks: list[Block]


class Outcome(TypedDict):
    """What came of an `Act`: a `problem`, or else the `content` of a `file` to save."""

    place: Place
    problem: str
    file: str
    content: str


class Shown(TypedDict):
    """A finished view. A packed `film` comes only when it is another than the client has."""

    film: NotRequired[Any]
    live: Live
    notice: str | None
    tabs: list[str]
    dialog: PanelContent | None
    inspector: PanelContent | None
    outcomes: list[Outcome]


class Kept(TypedDict):
    """A scene that has changed, for a page that must keep it.

    `scene` is its file at stage 0, and `link` the value of its link. Either is empty if it is too
    big for that. `asOpened` tells whether it is the page's own scene, at whatever stage.
    """

    scene: NotRequired[str]
    link: str
    stage: int
    asOpened: bool
    challenge: str


class Reply(TypedDict):
    """`applied` is the last operation carried out. Until there is a `view`, ask again."""

    applied: int
    view: NotRequired[Shown]
    progress: NotRequired[tuple[float, str]]
    kept: NotRequired[Kept]


class Beginning(TypedDict):
    """How a page of the site starts a session. Scenes are the texts of their files.

    It opens `link`, or else `scene`, or else `opening`, the page's own, and `earlier` is one Undo
    behind. `shown` tells that the page has the film already. `address` is the page's, and `root`
    the site's.
    """

    opening: str
    link: str | None
    scene: str | None
    stage: int | None
    earlier: str | None
    shown: bool
    address: str
    root: str
