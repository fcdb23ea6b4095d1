"""The ways to hand a scene on."""

import html
from collections.abc import Callable
from functools import partial
from typing import Literal
from urllib.parse import urlsplit

from optprec_ui.limits import (
    MAX_LESSON_CELLS,
    MAX_LINK_CHARACTERS,
    MAX_LINKED_CELLS,
    MAX_QR_CHARACTERS,
    MAX_SAVED_CELLS,
)
from optprec_ui.scene import edits
from optprec_ui.scene.links import to_link
from optprec_ui.scene.model import Scene
from optprec_ui.scene.storage import to_json
from optprec_ui.session.panel import Panel

from ..explorer import Explorer, View

Linker = Callable[[Scene], str | None]
"""Gives a scene's address on this host, unless it is too big for one."""


def share_panel(
    explorer: Explorer, view: View, linker: Linker | None, embeds: bool = False
) -> Panel:
    """Offer the scene as a link and as a file. `embeds` adds the HTML that frames it in a page."""
    scene = explorer.scene_to_save()
    if linker is None:
        panel = Panel("Share this scene")
        panel.text("The file opens in a notebook, in the app and on a course site.")
        offer_file(panel, scene)
        _offer_step(panel, explorer, view)
        return panel
    if challenge := view.live["challenge"]:
        panel = Panel("Hand in your attempt")
        panel.text(
            f"This challenge is {'solved' if challenge['solved'] else 'not solved yet'}. Send the "
            "link or the file to your teacher: each holds your attempt as it stands.",
            "plain",
        )
        offer_link(panel, scene, linker)
        offer_file(panel, scene)
        return panel

    panel, link = Panel("Share this scene"), linker(scene)
    roundable = not link and scene.cells <= MAX_LINKED_CELLS
    if roundable and linker(rounded := edits.rounded(scene)):
        panel.text(
            "The points have too many digits for a link. Rounded to a thousandth of their range "
            "they fit, and you will see the rounded scene too. Undo takes that back."
        )
        panel.button("Round the points", partial(explorer.workspace.commit, rounded))
    else:
        offer_link(panel, scene, linker)
    offer_file(panel, scene)
    _offer_step(panel, explorer, view)
    if link and embeds:
        panel.text("To show it inside a course page, paste this into that page's HTML.")
        frame = _frame(link, scene.title)
        panel.blocks.append({"kind": "code", "name": "HTML", "text": frame, "qr": ""})
    return panel


def link_to(scene: Scene, address: str, separator: Literal["?", "#"] = "?") -> str | None:
    """The scene's link, unless that is too long."""
    if scene.cells > MAX_LINKED_CELLS:
        return None
    link = to_link(scene, address, separator)
    return link if len(link) <= MAX_LINK_CHARACTERS else None


def offer_link(panel: Panel, scene: Scene, linker: Linker) -> None:
    """Add the scene's link with its QR code, or say that it is too big for either."""
    if (link := linker(scene)) is None:
        panel.text(f"This scene is too big for a link of {MAX_LINK_CHARACTERS:,} characters.")
        return
    opens = (
        "this challenge, checked afresh,"
        if scene.challenge
        else "the same points, settings and stage"
    )
    where = (
        "on a computer that serves this address itself"
        if urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1")
        else "for anyone who can reach this address"
    )
    fits = len(link.encode()) <= MAX_QR_CHARACTERS
    qr, remark = (_qr(link), "") if fits else ("", " It is too long for a QR code.")
    panel.text(f"This link opens {opens} {where}.{remark}")
    panel.blocks.append({"kind": "code", "name": "link", "text": link, "qr": qr})


def offer_file(panel: Panel, scene: Scene) -> None:
    """Add the scene as a file, or say that it is too big for one."""
    if scene.cells > MAX_SAVED_CELLS:
        panel.text(
            f"A scene file holds at most {MAX_SAVED_CELLS:,} numbers. Share the data file itself."
            + " Or unpin the run, whose points count too."
            * (scene.points.cells <= MAX_SAVED_CELLS and bool(scene.pin))
        )
        return
    place = "on the list of challenges" if scene.challenge else "under Your data"
    panel.button(
        "Save as a file",
        lambda: to_json(scene).decode(),
        remark=f"To open it again, choose it {place}.",
        file="challenge.json" if scene.challenge else "scene.json",
    )


def _offer_step(panel: Panel, explorer: Explorer, view: View) -> None:
    # Here, so that the site's start does not wait for it.
    from ..lessons.writing import step_text

    scene = explorer.scene_to_save()
    if view.run is None or scene.cells > MAX_LESSON_CELLS:
        return
    text, file = step_text(explorer, view)
    remark = "Paste it into your lesson's Markdown file."
    if file:
        needed = "A lesson's step needs this file beside it."
        panel.button(
            "Save the step's points", lambda: to_json(scene).decode(), remark=needed, file=file
        )
        remark = "Paste it into your lesson, and save its points too."
    label = "Copy as a lesson step"
    panel.blocks.append({"kind": "copy", "label": label, "text": text, "remark": remark})


def _qr(link: str) -> str:
    # Here, since its own imports would slow the site's start.
    import segno

    # Choosing among the eight masks would take most of the time, and any will do for zlib's noise.
    mask = 0 if len(link) > 200 else None
    code = segno.make_qr(link, error="L", mask=mask)
    return code.svg_data_uri(light="white", omitsize=True)


def _frame(link: str, title: str) -> str:
    source = html.escape(urlsplit(link)._replace(query="embed").geturl())
    return (
        f'<iframe src="{source}" title="{html.escape(title)}" '
        'style="width: 100%; height: 680px; border: 0"></iframe>'
    )
