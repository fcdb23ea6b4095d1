"""What a site's pages open on: read from the teacher's files, and fitted in advance."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from optprec_core.limits import MAX_FILE_BYTES, MEGABYTE
from optprec_ui.figures.timeline import encoded
from optprec_ui.limits import MAX_SAVED_CELLS
from optprec_ui.notation import counted
from optprec_ui.scene.model import Scene, scene_of
from optprec_ui.scene.storage import from_json, is_scene_file, to_json
from optprec_ui.session.messages import Request
from optprec_ui.session.session import Session
from optprec_ui.views.explorer import Explorer
from optprec_ui.views.lessons.checking import lesson_at
from optprec_ui.views.lessons.model import Lesson
from optprec_ui.views.lessons.shelf import SUFFIXES
from optprec_ui.views.page_list import PAGES

from .runtime import gzipped

_OUR_FOLDERS = ("assets", "runtime", "licences", *(page.name for page in PAGES[1:] if page.on_site))


def read_pages(
    files: Iterable[Path], say: Callable[[str], None]
) -> tuple[dict[str, Scene], dict[str, Lesson]]:
    """Read scene files, files of data and lessons, by the names that their addresses get."""
    scenes: dict[str, Scene] = {}
    lessons: dict[str, Lesson] = {}
    for n, file in enumerate(files, 1):
        plain = unicodedata.normalize("NFKD", file.stem).encode("ascii", "ignore").decode()
        name = "-".join(re.findall(r"[a-z0-9_]+", plain.lower())) or f"scene-{n}"
        if name in (*scenes, *lessons, *_OUR_FOLDERS):
            raise ValueError(f"{file} would get the address {name}/, which is taken. Rename it.")
        if file.suffix.lower() in SUFFIXES:
            lessons[name], remarks = lesson_at(file)
            for remark in remarks:
                say(remark)
            shown = [step.scene for step in lessons[name].steps]
        else:
            try:
                shown = [_read(file, say)]
            except ValueError as error:
                raise ValueError(f"{file}: {error}") from error
            scenes[name] = for_the_site(shown[0])
        if any(for_the_site(scene) != scene for scene in shown):
            say(f"{file}: the ensemble is left out, since a browser cannot fit it.")
    return scenes, lessons


def for_the_site(scene: Scene) -> Scene:
    return replace(scene, overlays=scene.overlays - {"ensemble"})


def _read(file: Path, say: Callable[[str], None]) -> Scene:
    from optprec_core.reading import read_dataset

    if not file.is_file():
        raise ValueError("there is no such file. Check its name.")
    if file.stat().st_size > MAX_FILE_BYTES:
        raise ValueError(f"it is over {MAX_FILE_BYTES // MEGABYTE} MB. Take a sample of its rows.")
    if is_scene_file(content := file.read_bytes()):
        return from_json(content)
    try:
        data = read_dataset(file)
    except ValueError as error:
        # The reader's own cure names an argument that this command does not have.
        cause = getattr(error, "question", error)
        raise ValueError(
            f"{cause} Or open it in the app, and give the file that Share saves."
        ) from error
    scene = scene_of(data, file.stem, "")
    if scene.points.cells > MAX_SAVED_CELLS:
        raise ValueError(f"a scene holds at most {MAX_SAVED_CELLS:,} numbers. Take a sample.")
    say(f"{file}: {counted(len(data), 'row')}, {counted(len(data.feature_names), 'feature')}.")
    for note in data.notes:
        say(f"  {note}")
    return scene


def first_view(explorer: Explorer) -> dict[str, Any]:
    """What a page shows before Python has arrived."""
    film = explorer.view().film_with_why
    request: Request = {"client": "", "operations": [], "dialog": None}
    return {**Session(explorer, str).answer(request)["view"], "film": film}


def opening_of(scene: Scene) -> bytes:
    """A scene with its first view."""
    view = first_view(explorer := Explorer(scene))
    # A fit that ran out of time is shown as stopped there, and must open so in the browser too.
    return gzipped(encoded({"scene": to_json(explorer.scene_to_save()).decode(), "view": view}))
