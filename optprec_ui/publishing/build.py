"""`optprec site`: gathers every file of the site."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from ..assets import STATIC, STYLES, module_graph
from ..challenges.catalogue import INTRODUCTION, catalogue, listed, opening_scene
from ..essay import prose
from ..hosting.messages import encoded
from ..notation import counted
from ..scene.model import Scene, gallery_scene
from .essay import essay_of
from .folder import made_before, write_site
from .licences import licences_html
from .packages import Packages
from .pages import Frame
from .runtime import Files, gzipped, own_code, third_party
from .scenes import opening_of, read_scenes

_ENTRIES = ("site/explorer.js", "site/challenges.js", "site/essay.js", "site/worker.js")
_SHEETS = ("hosting/hosting.css", "challenges/page.css", "essay/page.css", "site/site.css")


def build_site(
    folder: Path, files: Sequence[Path] = (), say: Callable[[str], None] = print
) -> None:
    """Write the site into `folder`, with a page for each scene file or file of data."""
    made_before(folder)
    scenes = read_scenes(files, say)
    site = site_files(Packages(say), scenes)
    write_site(folder, site)
    size = sum(map(len, site.values())) / 1e6
    say(f"Wrote {counted(len(site), 'file')}, {size:.1f} MB, to {folder}.")
    for name, scene in scenes.items():
        say(f"  {name}/ opens {scene.title}")
    say("Upload that folder to any static host. To try it first, open the address printed by:")
    say(f'  python -m http.server --bind 127.0.0.1 --directory "{folder}"')


def site_files(packages: Packages, scenes: Mapping[str, Scene]) -> Files:
    """Every file, by its path in the site."""
    example = gallery_scene()
    challenges = [opening_scene(each) for each in catalogue()]
    essay, figures = essay_of(example)
    own = _browser_code(packages) | {
        "code.bin": own_code(),
        "figures.bin": gzipped(encoded(figures)),
        "opening.bin": opening_of(example),
        **{f"challenges/{i}.bin": opening_of(each) for i, each in enumerate(challenges, 1)},
    }
    (assets, files), (runtime, pinned) = (
        _stamped("assets", own),
        _stamped("runtime", third_party(packages)),
    )
    files |= pinned
    python = {
        "runtime": runtime,
        "assets": assets,
        "bytes": len(own["code.bin"])
        + sum(len(content) for name, content in pinned.items() if name.endswith(".bin")),
    }
    frame = Frame(assets, {f"{name}/": scene.title or name for name, scene in scenes.items()})

    def explorer(address: str, title: str, content: str) -> bytes:
        settings = {**python, "content": content}
        return frame.page(address, title, "op-wide", "", "explorer", settings)

    files["index.html"] = explorer("", "OptPrec Explorer", f"{assets}/opening.bin")
    for name, scene in scenes.items():
        place, opening = _stamped(name, {"opening.bin": opening_of(scene)})
        files |= opening
        files[f"{name}/index.html"] = explorer(f"{name}/", scene.title, f"{place}/opening.bin")
    introduction = f'<div id="list" hidden><h1>Challenges</h1><p>{INTRODUCTION}</p></div>'
    return files | {
        "challenges/index.html": frame.page(
            "challenges/",
            "Challenges",
            "op-wide",
            introduction,
            "challenges",
            {**python, "challenges": [*listed(), *_teachers_challenges(scenes)]},
        ),
        "mean_precision/index.html": frame.page(
            "mean_precision/",
            prose.TITLE,
            "op-article",
            essay,
            "essay",
            {"content": f"{assets}/figures.bin"},
        ),
        "licences/index.html": frame.page(
            "licences/", "Licences", "op-article", licences_html(packages)
        ),
        # Without it, GitHub's pages would run the folder through Jekyll.
        ".nojekyll": b"",
    }


def _teachers_challenges(scenes: Mapping[str, Scene]) -> list[dict[str, str]]:
    ours = {each.code for each in catalogue()}
    return [
        {"title": each.title, "task": each.task, "code": each.code, "address": f"{name}/"}
        for name, scene in scenes.items()
        if (each := scene.challenge) and each.code not in ours
    ]


def _browser_code(packages: Packages) -> Files:
    names = ["icon.svg", *(name for entry in _ENTRIES for name in module_graph(entry))]
    sheets = (*STYLES, *(STATIC / name for name in _SHEETS))
    return {name: (STATIC / name).read_bytes() for name in names} | {
        "site.css": b"".join(sheet.read_bytes() for sheet in sheets),
        "plotly.js": packages.member("plotly.js-basic-dist-min", "plotly-basic.min.js"),
    }


def _stamped(parent: str, files: Files) -> tuple[str, Files]:
    """Put files in a folder whose name changes with them, so that no browser mixes two builds."""
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        digest.update(name.encode() + content)
    folder = f"{parent}/{digest.hexdigest()[:10]}"
    return folder, {f"{folder}/{name}": content for name, content in files.items()}
