"""Scenes as files, which hold the JSON document described in docs/formats.md.

Users keep these, and a release calls a field that it does not know damage. So any new field or
value takes a new version, which is written only for a scene that uses it.
"""

import re
from dataclasses import asdict
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Raw, Struct

from optprec_core.cascade.settings import Settings
from optprec_core.explain.challenges import GOALS
from optprec_core.explain.geometry import Frame
from optprec_core.limits import MEGABYTE
from optprec_core.ranking.cut import Cut, CutKind

from ..limits import (
    MAX_FACE_BYTES,
    MAX_PLOTTED_POINTS,
    MAX_SAVED_CELLS,
    MAX_STAGES,
    MAX_TASK_CHARACTERS,
    MAX_TITLE_CHARACTERS,
)
from .model import DISTANCE, DRAWING, Challenge, Pin, Points, Recipe, Scene, stored_settings
from .stored_points import Id, Index, StoredPoints, points_of, stored_points, version_of

FORMAT = "optprec-scene"
VERSION = 6
OVERLAY_VERSIONS = {
    "held_out": 1,
    "stage_areas": 1,
    "logistic": 1,
    "best_line": 1,
    "scores": 3,
    "ensemble": 3,
    "why": 4,
    "all_words": 5,
}
"""The version that first knew each overlay."""
_GOALS_OF_VERSION_4 = ("predict_five", "shift_load")

_StageNumber = Annotated[int, Meta(ge=0, lt=MAX_STAGES)]
_Positive = Annotated[float, Meta(gt=0)]
_StageCount = Annotated[int, Meta(ge=1, le=MAX_STAGES)]
_Settings = dict[str, bool | int | float | str | None]


class _Header(Struct):
    format: Literal["optprec-scene"]
    version: Annotated[int, Meta(ge=1)]


class _UnreadPoints(Struct):
    columns: Raw
    positive: Raw
    held_out: Raw
    ids: Raw
    gaps: Raw = Raw()
    unprojected: Raw = Raw()
    faces: Raw = Raw()


class _UnreadPin(Struct):
    forced: Raw
    points: _UnreadPoints | None


class _Unread(Struct):
    """The parts that have limits. As lists they would take many times the file's memory."""

    title: str
    forced: Raw
    points: _UnreadPoints
    pin: _UnreadPin | None = None


class _OverLimitError(ValueError):
    """The document may be sound, but is larger than a scene can be."""


class _Recipe(Struct, forbid_unknown_fields=True, omit_defaults=True):
    example: str
    size: Annotated[int, Meta(ge=4, le=20_000)]
    positive_share: Annotated[float, Meta(gt=0, lt=1)]
    noise: _Positive
    # From version 5.
    digit: Annotated[int, Meta(ge=0, le=9)] = 8
    pixels: bool = False


class _Challenge(Struct, forbid_unknown_fields=True):
    goal: str
    title: Annotated[str, Meta(max_length=MAX_TITLE_CHARACTERS)]
    task: Annotated[str, Meta(max_length=MAX_TASK_CHARACTERS)]
    start: Raw


class _Pin(Struct, forbid_unknown_fields=True):
    settings: _Settings
    forced: list[tuple[_StageNumber, Id]]
    stop_after: _StageCount | None
    points: StoredPoints | None


class _Document(_Header, forbid_unknown_fields=True, omit_defaults=True):
    title: str
    caption: str
    settings: _Settings
    held_out_share: Annotated[float, Meta(ge=0, le=0.5)]
    forced: list[tuple[_StageNumber, Id]]
    stage: _StageNumber
    overlays: list[str]
    presentation: bool
    frame: tuple[float, float, float, float] | None
    gallery: _Recipe | None
    points: StoredPoints
    # From version 2.
    judge_held_out: bool = False
    stop_after: _StageCount | None = None
    last_given_id: Annotated[int, Meta(ge=0, le=2**53)] | None = None
    challenge: _Challenge | None = None
    guess: Id | None = None
    # From version 3.
    cut: tuple[CutKind, float] | None = None
    # From version 4.
    earlier_guesses: Annotated[tuple[Annotated[int, Meta(ge=0)], ...], Meta(max_length=10**5)] = ()
    pin: _Pin | None = None
    axes: tuple[Annotated[int, Meta(ge=DISTANCE)] | None, Index | None] | None = None


def to_json(scene: Scene) -> bytes:
    """Write a scene such that it loads back exactly."""
    later, pin = _later_fields(scene), None
    axes = None if scene.chosen_axes == (None, None) else scene.chosen_axes
    of_digits = bool(scene.recipe and scene.recipe.example == "eights")
    if pinned := scene.pinned:
        own = None if pinned.points == scene.points else stored_points(pinned.points, of_digits)
        pin = _Pin(stored_settings(pinned.settings), list(pinned.forced), pinned.stop_after, own)
    goal = scene.challenge and scene.challenge.goal
    versions = [
        2 if later else 1,
        3 if scene.cut else 1,
        4 if pin or axes or goal in _GOALS_OF_VERSION_4 else 1,
        5 if of_digits else 1,
        6 if "best_line" in scene.overlays and scene.points.data.X.shape[1] > 2 else 1,
        6 if any(each.settings.removal != "dual" for each in _runs_in(scene)) else 1,
        *(version_of(each.points.data) for each in (scene, pinned) if each),
        *(OVERLAY_VERSIONS[name] for name in scene.overlays),
    ]
    document = _Document(
        format="optprec-scene",
        version=max(versions),
        title=scene.title,
        caption=scene.caption,
        settings=stored_settings(scene.settings),
        held_out_share=scene.held_out_share,
        forced=list(scene.forced),
        stage=scene.stage,
        overlays=sorted(scene.overlays),
        presentation=scene.presentation,
        frame=scene.frame,
        gallery=_Recipe(**asdict(scene.recipe)) if scene.recipe else None,
        points=stored_points(scene.points, of_digits),
        cut=(scene.cut.kind, float(scene.cut.value)) if scene.cut else None,
        earlier_guesses=scene.earlier_guesses,
        pin=pin,
        axes=axes,
        **later,
    )
    return msgspec.json.encode(document)


def _runs_in(scene: Scene) -> list[Scene | Pin]:
    """All whose settings the document holds."""
    return [
        each
        for each in (scene, scene.pinned, scene.challenge.start if scene.challenge else None)
        if each
    ]


def _later_fields(scene: Scene) -> dict[str, Any]:
    """The fields that version 1 lacks, as far as this scene has a use for them."""
    data, fields = scene.points.data, dict[str, Any]()
    if scene.judge_held_out:
        fields["judge_held_out"] = True
    if scene.stop_after:
        fields["stop_after"] = scene.stop_after
    # Below the highest id it only tells a drawing, and which points a thinned picture must keep.
    spare = scene.last_given_id - data.row_ids.max(initial=0)
    drawing = not (scene.last_given_id or scene.recipe)
    if spare > 0 or (spare < 0 and (drawing or len(data) > MAX_PLOTTED_POINTS)):
        fields["last_given_id"] = scene.last_given_id
    if challenge := scene.challenge:
        start = Raw(to_json(challenge.start))
        fields["challenge"] = _Challenge(challenge.goal, challenge.title, challenge.task, start)
    if scene.guess:
        fields["guess"] = scene.guess
    return fields


def is_scene_file(content: bytes) -> bool:
    """Tell a scene file, even a damaged one, from a file of data."""
    return re.search(rb'"format"\s*:\s*"%s"' % FORMAT.encode(), content) is not None


def from_json(content: bytes | str, what: str = "scene file") -> Scene:
    """Read a scene, or raise a ValueError that says what is wrong with the `what`."""
    if isinstance(content, bytes):
        content = content.removeprefix(b"\xef\xbb\xbf")
    try:
        version = msgspec.json.decode(content, type=_Header).version
        if version <= VERSION:
            _check_limits(msgspec.json.decode(content, type=_Unread))
            return _scene(msgspec.json.decode(content, type=_Document))
    except _OverLimitError as error:
        raise ValueError(f"This {what} is too large: {error}.") from error
    except OSError as error:
        raise ValueError(str(error)) from error
    except (ValueError, RecursionError) as error:
        raise ValueError(f"This {what} is damaged ({error}). Ask for a fresh copy.") from error
    raise ValueError(
        f"This {what} was made by a newer OptPrec Explorer (format {version}; this one reads up to "
        f"{VERSION}). Update the app to open it."
    )


def _check_limits(unread: _Unread) -> None:
    def count(numbers: Raw) -> int:
        return bytes(numbers).count(b",") + 1

    if len(unread.title) > MAX_TITLE_CHARACTERS:
        raise _OverLimitError(
            f"its title has {len(unread.title):,} characters, and the limit is "
            f"{MAX_TITLE_CHARACTERS:,}. Shorten the title"
        )
    runs, cells = [each for each in (unread, unread.pin) if each], 0
    for points in (each.points for each in runs if each.points):
        n_rows = max(count(points.positive), count(points.held_out), count(points.ids) // 2)
        extras = count(points.unprojected), count(points.gaps) // 2
        cells += max(count(points.columns) + n_rows, *extras)
        if (size := len(points.faces)) > MAX_FACE_BYTES:
            raise _OverLimitError(
                f"its pictures or texts take {size // MEGABYTE} MB, and the limit is "
                f"{MAX_FACE_BYTES // MEGABYTE} MB. Ask for the data file itself"
            )
    if cells > MAX_SAVED_CELLS:
        raise _OverLimitError(
            f"its points take {cells:,} numbers, and the limit is {MAX_SAVED_CELLS:,}. Ask for "
            "the data file itself"
        )
    if max(count(each.forced) for each in runs) > 2 * MAX_STAGES:
        raise ValueError(f"it forces more than {MAX_STAGES:,} removals")


def _scene(document: _Document) -> Scene:
    points = points_of(document.points)
    frame = Frame(*document.frame) if document.frame else None
    if points.planar != (frame is not None):
        raise ValueError("a frame belongs to a scene with two features, and to no other")
    if frame and not (frame.left < frame.right and frame.bottom < frame.top):
        raise ValueError("its frame is empty")
    if unknown := set(document.overlays) - set(OVERLAY_VERSIONS):
        raise ValueError(f"there is no overlay {min(unknown)!r}")
    if len(dict(document.forced)) < len(document.forced):
        raise ValueError("it forces two removals at one stage")
    axes = document.axes or (None, None)
    if max(axis or 0 for axis in axes) >= points.data.X.shape[1]:
        raise ValueError("an axis names a feature that it does not have")
    # Earlier releases marked a drawing only by its title.
    drawing = document.title == DRAWING and not document.gallery
    highest_id = 0 if drawing else int(points.data.row_ids.max(initial=0))
    return Scene(
        points=points,
        title=document.title,
        caption=document.caption,
        frame=frame and frame.drawable(),
        recipe=Recipe(**msgspec.structs.asdict(document.gallery)) if document.gallery else None,
        held_out_share=document.held_out_share,
        settings=_settings(document.settings),
        forced=tuple(sorted(document.forced)),
        stage=document.stage,
        overlays=frozenset(document.overlays),
        presentation=document.presentation,
        judge_held_out=document.judge_held_out,
        stop_after=document.stop_after,
        challenge=_challenge(document.challenge) if document.challenge else None,
        guess=document.guess,
        earlier_guesses=document.earlier_guesses,
        cut=Cut(*document.cut) if document.cut else None,
        last_given_id=highest_id if document.last_given_id is None else document.last_given_id,
        pin=_pin(document.pin, points) if document.pin else None,
        axes=axes,
    )


def _pin(stored: _Pin, points: Points) -> Pin:
    own = points_of(stored.points) if stored.points else points
    if own.lacking:
        raise ValueError("its pinned run has nothing to fit")
    forced = tuple(sorted(dict(stored.forced).items()))
    return Pin(own, _settings(stored.settings), forced, stored.stop_after)


def _settings(stored: dict[str, Any]) -> Settings:
    settings = Settings.among(stored)
    if odd := stored.keys() ^ stored_settings(settings).keys():
        raise ValueError(f"the setting {min(odd)!r} is missing or unknown")
    if settings.max_stages > MAX_STAGES:
        raise ValueError(f"its max_stages is above {MAX_STAGES:,}")
    return settings


def _challenge(stored: _Challenge) -> Challenge:
    if stored.goal not in GOALS:
        raise ValueError(f"there is no goal {stored.goal!r}")
    _check_limits(msgspec.json.decode(stored.start, type=_Unread))
    start = msgspec.json.decode(stored.start, type=_Document)
    if start.challenge:
        raise ValueError("its challenge starts from another")
    return Challenge(stored.goal, stored.title, stored.task, _scene(start))
