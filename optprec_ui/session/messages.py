"""What crosses between a `Session` and static/session/. See `contract` for how they are checked."""

from typing import Any, NotRequired, TypedDict

from .blocks import Block
from .contract import Kept, Live
from .operations import Restore


class Request(TypedDict):
    """Numbered operations, which may have been sent before, and the dialog that is open.

    Besides those of `operations.Operation` there are "act", which is a `Use` in the dialog,
    "dismiss" for the notice, and "look", which only asks for a reply.
    """

    client: str
    operations: list[dict[str, Any]]
    dialog: str | None


class PanelContent(TypedDict):
    title: str
    blocks: list[Block]


class Outcome(TypedDict):
    """What came of an "act": a `problem`, or else the `content` of a `file` to save."""

    problem: str
    file: str
    content: str


class Shown(TypedDict):
    """A finished view. The `film` comes only when it is another than the client has."""

    film: NotRequired[Any]
    live: Live
    notice: str | None
    dialog: PanelContent | None
    outcomes: list[Outcome]


class Address(TypedDict):
    """What a site's address is to say of the scene on show.

    `link` is the value of its link, or empty if it is too big for one or holds the user's own
    data. `asOpened` tells whether it is the page's own scene, at whatever stage.
    """

    link: str
    asOpened: bool


class Reply(TypedDict):
    """`applied` is the last operation carried out. Until there is a `view`, ask again."""

    applied: int
    kept: list[Kept]
    view: NotRequired[Shown]
    progress: NotRequired[tuple[float, str]]
    address: NotRequired[Address]


class Beginning(TypedDict):
    """How a page of the site starts a session.

    It opens the `first` scene, and has the `earlier` one Undo behind. `opening` is the file of the
    page's own scene. `shown` tells that the page has the film already. `address` is the page's, and
    `root` the site's.
    """

    opening: str
    first: Restore
    earlier: Restore | None
    shown: bool
    address: str
    root: str


class LessonBeginning(TypedDict):
    """How a page of the site starts a session of the lesson that has this `name`, given as JSON."""

    name: str
    lesson: str
