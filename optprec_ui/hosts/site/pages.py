"""The site's one page, which is written at each of its addresses."""

import html
from collections.abc import Mapping
from string import Template
from typing import Any, Literal, NamedTuple

from optprec_ui.figures.timeline import encoded
from optprec_ui.views.page_list import PAGES

Kind = Literal["scene", "lessons", "challenges", "article"]

_PAGE = Template("""\
<!doctype html>
<html lang="en" data-build="${build}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>$title</title>
<script>
document.documentElement.dataset.opTheme =
  matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
document.documentElement.classList.toggle(
  "op-embedded", new URL(location).searchParams.has("embed"));
</script>
<link rel="icon" href="$assets/icon.svg">
<link rel="stylesheet" href="$assets/site.css">
<script type="module" src="$assets/main.js"></script>
<link rel="preload" as="script" href="$assets/plotly.js">
<script type="application/json" id="settings">$settings</script>
<link rel="preload" as="fetch" crossorigin href="$root$content">
</head>
<body>
<nav class="op-nav" aria-label="Pages">
<img src="$assets/icon.svg" alt=""><b>OptPrec Explorer</b>
$links
</nav>
<main>
<p id="from-disk" class="op-problem" hidden>A browser runs this page only from a web server. \
Upload the folder, or try it with <code>python -m http.server</code> inside it.</p>
<noscript><p class="op-problem">This page needs JavaScript. Allow it, and reload.</p></noscript>
</main>
<footer>It all runs in your browser, and your data stays there. $absent and the maker of \
challenges are in the app, which the command <code>optprec</code> starts. \
<a href="${root}licences/">Licences</a></footer>
<script>document.getElementById("from-disk").hidden = location.protocol !== "file:";</script>
</body>
</html>
""")


class Route(NamedTuple):
    """What an address shows. static/hosts/site/main.js draws each `kind` from `content`."""

    title: str
    kind: Kind
    content: str


def pages_html(
    routes: Mapping[str, Route], scenes: Mapping[str, str], settings: Mapping[str, Any], build: str
) -> dict[str, bytes]:
    """The page at each address. `scenes` has the names in the teacher's menu, by address."""
    described = {
        address: route._asdict()
        | {"title": f"{route.title} · OptPrec Explorer" if address else "OptPrec Explorer"}
        for address, route in routes.items()
    }
    files = {}
    for address, route in described.items():
        root = "../" if address else "./"
        written = encoded({"root": root, "pages": described, **settings}).decode()
        files[f"{address}index.html"] = _PAGE.substitute(
            title=html.escape(route["title"]),
            build=build,
            root=root,
            assets=root + settings["assets"],
            settings=written.replace("<", "\\u003c"),
            content=route["content"],
            links=_links(root, scenes),
            absent=", ".join(page.title for page in PAGES if not page.on_site),
        ).encode()
    return files


def _links(root: str, scenes: Mapping[str, str]) -> str:
    def link(address: str, name: str) -> str:
        return f'<a href="{root}{address}">{html.escape(name)}</a>'

    links = [link(page.site_address, page.title) for page in PAGES if page.on_site]
    if scenes:
        items = "".join(link(address, name) for address, name in scenes.items())
        links.append(f"<details><summary>Scenes</summary><div>{items}</div></details>")
    return "\n".join(links)
