"""Carries scenes between Streamlit and the browser, which keeps them, and opens links."""

import threading
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from optprec_ui.scene.links import LINK_PARAMETER, from_link
from optprec_ui.scene.model import Scene
from optprec_ui.session.keeping import Autosave, Version, written
from optprec_ui.session.work import call
from optprec_ui.views.dialogs.sharing import link_to
from optprec_ui.views.explorer.explorer import scene_in

from . import component, session
from .session import Slot

_KEY = "keeping"
_place: ContextVar[DeltaGenerator | None] = ContextVar("place", default=None)
"""Where this run has yet to hand the scenes over. Another may overlap it."""


@dataclass
class _State:
    """`taken` has the ids of those `versions` that the browser has confirmed.

    `link` is the last one opened.
    """

    autosaves: dict[Slot, Autosave] = field(default_factory=dict)
    versions: tuple[Version, ...] = ()
    taken: set[str] = field(default_factory=set)
    link: str | None = None
    link_slot: Slot | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)


def link_here(scene: Scene) -> str | None:
    """The address that opens a scene in this app."""
    page = (st.context.url or "").rstrip("/")
    return link_to(scene, page if scene.challenge else f"{page}/")


def receive(place: DeltaGenerator) -> None:
    """Open what the address and the browser bring. Call `save` later in the run."""
    state, link = _state(), st.query_params.get(LINK_PARAMETER)
    _place.set(place)
    # The browser takes it out of the address. From here that would add a step to its history.
    if link is not None and link != state.link:
        state.link = link
        try:
            scene = from_link(link)
        except ValueError as error:
            session.explorer().workspace.notice = str(error)
        else:
            explorer = session.explorer(slot := _slot_of(scene))
            first = explorer.workspace.untouched
            explorer.begin(scene)
            if first:
                explorer.workspace.past.clear()
            state.link_slot = slot
    component.receive(_KEY, _apply)


def save() -> None:
    """Hand the scenes to the browser, unless this run has done so."""
    if (place := _place.get()) is None:
        return
    _place.set(None)
    # Streamlit may end a run wherever it reads its state. Each change is told only once, so
    # nothing is read between asking for the changes and noting them.
    state, restored = _state(), session.is_restored()
    explorers = {slot: session.explorer(slot) for slot in session.slots()}
    with state.lock:
        autosaves = state.autosaves if restored else {}
        changes = tuple(
            version
            for slot, explorer in explorers.items()
            for version in autosaves.setdefault(slot, Autosave(explorer)).changes()
            if _slot_of(version.scene) == slot
        )
        if changes and restored:
            # Streamlit may skip what one run sent if the next comes soon, so it is sent again.
            gone = {name for each in changes for name in (each.id, each.replaces)} | state.taken
            state.versions = (*(each for each in state.versions if each.id not in gone), *changes)
            state.taken = set()
    stages = {slot: explorer.workspace.scene.stage for slot, explorer in explorers.items()}
    live = {"restored": restored, "stages": stages, "receipts": component.receipts()}
    with place:
        component.mount("hosts/streamlit/keeping", _KEY, call(written, state.versions), live)


def _state() -> _State:
    state: _State = st.session_state.setdefault("keeping-state", _State())
    return state


def _slot_of(scene: Scene) -> Slot:
    return "challenge" if scene.challenge else "explorer"


def _apply(operation: dict[str, Any]) -> None:
    if operation["type"] == "say":
        session.explorer().workspace.notice = operation["text"]
    elif operation["type"] == "restore":
        session.explorer("challenge").apply([operation])
    elif operation["type"] == "taken":
        _state().taken.update(operation["ids"])
    elif operation["type"] == "unlinked":
        # Only now, or else Back would come to the link and open it again.
        st.session_state.challenge_arrived = _state().link_slot == "challenge"
    elif not session.is_restored():
        _take_back(operation["scenes"])
        component.take_receipts(operation["receipts"])


def _take_back(stored: list[tuple[Slot, Any]]) -> None:
    """Open what the tab held before this session, or put it behind what has been opened since."""
    for slot, held in stored:
        space = session.explorer(slot).workspace
        notice = space.notice
        try:
            scene, origin = scene_in(held)
        except ValueError as error:
            space.notice = str(error)
            continue
        if space.untouched:
            space.load(scene, origin)
            space.past.clear()
            space.notice = notice
        else:
            space.remember(scene, origin)
            st.session_state[f"{slot}-held"] = origin
    st.session_state.restored = True
