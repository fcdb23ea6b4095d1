"""The scenes that a site opens on: read from the teacher's files, and fitted in advance."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from optprec_core.limits import MAX_FILE_BYTES, MEGABYTE
from optprec_ui.figures.timeline import encoded
from optprec_ui.limits import MAX_SAVED_CELLS
from optprec_ui.notation import counted
from optprec_ui.scene.model import Scene, scene_of
from optprec_ui.scene.storage import from_json, is_scene_file, to_json
from optprec_ui.session.messages import Request
from optprec_ui.session.session import Session
from optprec_ui.views.explorer import Explorer
from optprec_ui.views.page_list import PAGES

from .runtime import gzipped

_OUR_FOLDERS = ("assets", "runtime", "licences", *(page.name for page in PAGES[1:] if page.on_site))


def read_scenes(files: Iterable[Path], say: Callable[[str], None]) -> dict[str, Scene]:
    """Read scene files and files of data, by the names that their addresses get."""
    scenes: dict[str, Scene] = {}
    for file in files:
        plain = unicodedata.normalize("NFKD", file.stem).encode("ascii", "ignore").decode()
        name = "-".join(re.findall(r"[a-z0-9_]+", plain.lower())) or f"scene-{len(scenes) + 1}"
        if name in scenes or name in _OUR_FOLDERS:
            raise ValueError(f"{file} would get the address {name}/, which is taken. Rename it.")
        try:
            scenes[name] = _read(file, say)
        except ValueError as error:
            raise ValueError(f"{file}: {error}") from error
    return scenes


def _read(file: Path, say: Callable[[str], None]) -> Scene:
    from optprec_core.reading import read_dataset

    if not file.is_file():
        raise ValueError("there is no such file. Check its name.")
    if file.stat().st_size > MAX_FILE_BYTES:
        raise ValueError(f"it is over {MAX_FILE_BYTES // MEGABYTE} MB. Take a sample of its rows.")
    if is_scene_file(content := file.read_bytes()):
        scene = from_json(content)
        if "ensemble" in scene.overlays:
            say(f"{file}: the ensemble is left out, since a browser cannot fit it.")
        return replace(scene, overlays=scene.overlays - {"ensemble"})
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


def opening_of(scene: Scene) -> bytes:
    """A scene with its first view, which a page shows before Python has arrived."""
    explorer = Explorer(scene)
    film = explorer.view().film_with_why
    request: Request = {"client": "", "operations": [], "dialog": None}
    reply = Session(explorer, str).answer(request)
    view = {**(reply["view"] or {}), "film": film}
    # A fit that ran out of time is shown as stopped there, and must open so in the browser too.
    opening = {"scene": to_json(explorer.scene_to_save()).decode(), "view": view}
    return gzipped(encoded(opening))
