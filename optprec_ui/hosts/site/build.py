"""`optprec site`: gathers every file of the site."""

import hashlib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from zipfile import ZIP_DEFLATED

from optprec_ui.assets import STATIC, STYLES
from optprec_ui.figures.timeline import encoded
from optprec_ui.notation import counted
from optprec_ui.scene.model import Scene, gallery_scene
from optprec_ui.views.challenges.catalogue import INTRODUCTION, catalogue, listed, opening_scene
from optprec_ui.views.lessons.model import Lesson
from optprec_ui.views.page_list import PAGES

from .essay import essay_of
from .folder import made_before, write_site
from .lessons import lesson_pages
from .licences import licences_html
from .packages import Packages
from .pages import Kind, Route, pages_html
from .runtime import DIGITS, Files, gzipped, runtime_files, saved_set
from .scenes import opening_of, read_pages

_SHEETS = (
    "session/shell.css",
    "views/challenges/page.css",
    "views/lessons/page.css",
    "views/essay/page.css",
    "hosts/site/site.css",
)


def build_site(
    folder: Path, files: Sequence[Path] = (), say: Callable[[str], None] = print
) -> None:
    """Write the site into `folder`, with a page for each scene file, file of data and lesson."""
    made_before(folder)
    scenes, lessons = read_pages(files, say)
    site = site_files(Packages(say), scenes, lessons)
    write_site(folder, site)
    size = sum(map(len, site.values())) / 1e6
    say(f"Wrote {counted(len(site), 'file')}, {size:.1f} MB, to {folder}.")
    for name, scene in scenes.items():
        say(f"  {name}/ opens {scene.title}")
    for name, lesson in lessons.items():
        say(f"  {name}/ opens the lesson {lesson.title}, code {lesson.code}")
    say("Upload that folder to any static host. To try it first, open the address printed by:")
    say(f'  python -m http.server --bind 127.0.0.1 --directory "{folder}"')


def site_files(
    packages: Packages, scenes: Mapping[str, Scene], lessons: Mapping[str, Lesson]
) -> Files:
    """Every file, by its path in the site."""
    challenges = [opening_scene(each) for each in catalogue()]
    third_party, code = runtime_files(packages)
    own = _browser_code(packages) | {
        "code.bin": code,
        f"{DIGITS}.npz": saved_set(DIGITS, ZIP_DEFLATED),
        **{f"challenges/{i}.bin": opening_of(each) for i, each in enumerate(challenges, 1)},
    }
    assets, files = _stamped("assets", own)
    runtime, pinned = _stamped("runtime", third_party)
    files |= pinned
    routes: dict[str, Route] = {}

    def store(content: bytes) -> str:
        _, file = _stamped("assets", {"opening.bin": content})
        files.update(file)
        return next(iter(file))

    def add(address: str, title: str, kind: Kind, content: bytes) -> None:
        routes[address] = Route(title, kind, store(content))

    taught = lesson_pages(lessons, store)
    for page in PAGES:
        if page.name == "lessons":
            add(page.site_address, page.title, "lessons", taught[page.site_address])
        elif page.on_site:
            add(page.site_address, page.title, *_CONTENTS[page.name]())
    for name, lesson in lessons.items():
        add(f"{name}/", lesson.title, "lessons", taught[f"{name}/"])
    add("licences/", "Licences", "article", _article(licences_html(packages)))
    menu = _menu(scenes)
    for name, scene in scenes.items():
        add(f"{name}/", menu[f"{name}/"], "scene", opening_of(scene))
    settings = {
        "runtime": runtime,
        "assets": assets,
        "bytes": len(own["code.bin"])
        + sum(len(content) for name, content in pinned.items() if name.endswith(".bin")),
        "challenges": [*listed(), *_teachers_challenges(scenes)],
    }
    # The files' names hold their stamps.
    build = _stamp({**dict.fromkeys(files, b""), **pages_html(routes, menu, settings, "")})
    later = f"{assets}/{DIGITS}.npz"
    at_once = [name for name in files if name != later]
    listing = encoded({"name": build, "pages": list(routes), "files": at_once, "later": later})
    return {
        **files,
        **pages_html(routes, menu, settings, build),
        "offline.js": b"self.BUILD = %s;\n" % listing
        + (STATIC / "hosts/site/offline.js").read_bytes(),
        # Without it, GitHub's pages would run the folder through Jekyll.
        ".nojekyll": b"",
    }


def _article(html: str, figures: Mapping[str, object] | None = None) -> bytes:
    return gzipped(encoded({"html": html, "figures": figures}))


_CONTENTS: dict[str, Callable[[], tuple[Kind, bytes]]] = {
    "explorer": lambda: ("scene", opening_of(gallery_scene())),
    "challenges": lambda: ("challenges", _article(f"<h1>Challenges</h1><p>{INTRODUCTION}</p>")),
    "mean_precision": lambda: ("article", _article(*essay_of(gallery_scene()))),
}


def _menu(scenes: Mapping[str, Scene]) -> dict[str, str]:
    """The name of each scene by its address, which also tells two of one title apart."""
    uses = Counter(scene.title for scene in scenes.values())
    return {
        f"{name}/": f"{scene.title} ({name})" if uses[scene.title] > 1 else scene.title or name
        for name, scene in scenes.items()
    }


def _teachers_challenges(scenes: Mapping[str, Scene]) -> list[dict[str, str]]:
    ours = {each.code for each in catalogue()}
    return [
        {"title": each.title, "task": each.task, "code": each.code, "address": f"{name}/"}
        for name, scene in scenes.items()
        if (each := scene.challenge) and each.code not in ours
    ]


def _browser_code(packages: Packages) -> Files:
    """The page's modules are joined, since a browser asks a server for only six files at once."""
    joining = [
        "rollup/package/dist/bin/rollup",
        str(STATIC / "hosts/site/main.js"),
        "--file=output",
    ]
    sheets = (*STYLES, *(STATIC / name for name in _SHEETS))
    return {
        "main.js": packages.run_node([*joining, "--no-treeshake"], ["rollup"], {}),
        "worker.js": (STATIC / "hosts/site/worker.js").read_bytes(),
        "icon.svg": (STATIC / "icon.svg").read_bytes(),
        "site.css": b"".join(sheet.read_bytes() for sheet in sheets),
        "plotly.js": packages.member("plotly.js-basic-dist-min", "plotly-basic.min.js"),
    }


def _stamped(parent: str, files: Files) -> tuple[str, Files]:
    """Put files in a folder whose name changes with them, so that no browser mixes two builds."""
    folder = f"{parent}/{_stamp(files)}"
    return folder, {f"{folder}/{name}": content for name, content in files.items()}


def _stamp(files: Files) -> str:
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        digest.update(name.encode() + content)
    return digest.hexdigest()[:10]
