"""The frame of every page of the site."""

import html
from collections.abc import Mapping
from dataclasses import dataclass
from string import Template
from typing import Any

from ..assets import module_graph
from ..hosting.messages import encoded

_PAGE = Template("""\
<!doctype html>
<html lang="en">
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
$scripts
</head>
<body>
<nav class="op-nav" aria-label="Pages">
<img src="$assets/icon.svg" alt=""><b>OptPrec Explorer</b>
$links
</nav>
<main class="${layout}">
<p id="from-disk" class="op-problem" hidden>A browser runs this page only from a web server. \
Upload the folder, or try it with <code>python -m http.server</code> inside it.</p>
<noscript><p class="op-problem">This page needs JavaScript. Allow it, and reload.</p></noscript>
$body
</main>
<footer>It all runs in your browser, and your data stays there. Compare, the four discriminants \
and the maker of challenges are in the app, which the command <code>optprec</code> starts. \
<a href="${root}licences/">Licences</a></footer>
<script>document.getElementById("from-disk").hidden = location.protocol !== "file:";</script>
</body>
</html>
""")


@dataclass(frozen=True)
class Frame:
    """`assets` is that folder's path, and `scenes` has the teacher's titles by their addresses."""

    assets: str
    scenes: Mapping[str, str]

    def page(
        self,
        address: str,
        title: str,
        layout: str,
        body: str = "",
        script: str = "",
        settings: Mapping[str, Any] | None = None,
    ) -> bytes:
        """Write the page at `address`. Its `script`, in static/site/, reads the `settings`."""
        root = "../" if address else "./"
        assets = root + self.assets
        scripts = []
        if script and settings:
            modules = module_graph(f"site/{script}.js")
            written = encoded({"root": root, **settings}).decode().replace("<", "\\u003c")
            scripts = [
                f'<script defer src="{assets}/plotly.js"></script>',
                f'<script type="application/json" id="settings">{written}</script>',
                f'<script type="module" src="{assets}/site/{script}.js"></script>',
                *(f'<link rel="modulepreload" href="{assets}/{name}">' for name in modules),
            ]
            if first := settings.get("content"):
                scripts.append(f'<link rel="preload" as="fetch" crossorigin href="{root}{first}">')
        return _PAGE.substitute(
            title=html.escape(f"{title} · OptPrec Explorer" if address else title),
            assets=assets,
            root=root,
            scripts="\n".join(scripts),
            links=self._links(address, root),
            layout=layout,
            body=body,
        ).encode()

    def _links(self, here: str, root: str) -> str:
        def link(address: str, name: str, fragment: str = "") -> str:
            current = ' aria-current="page"' * (address == here)
            return f'<a href="{root}{address}{fragment}"{current}>{html.escape(name)}</a>'

        # "#kept" leads back to what the tab holds for that page, if anything.
        links = [
            link("", "Explorer", "#kept"),
            link("challenges/", "Challenges"),
            link("mean_precision/", "Mean precision"),
        ]
        if self.scenes:
            items = "".join(link(address, name, "#kept") for address, name in self.scenes.items())
            links.append(f"<details><summary>Scenes</summary><div>{items}</div></details>")
        return "\n".join(links)
