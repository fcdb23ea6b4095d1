"""The one Streamlit component through which every live plot is drawn.

It loads a view, a module in static/, and keeps it mounted while its data changes. Two things
cross between Python and the view:

- Down goes a payload, such as a whole run's figures. It is given as the call that makes it, and is
  sent again only when that call changes, or when a view finds itself without it. A little `live`
  data goes with every run.
- Up come numbered operations. They stay in the browser's queue until they are acknowledged,
  because Streamlit drops values that are sent in quick succession.
"""

import hashlib
import secrets
import threading
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

from optprec_ui.assets import STATIC, STYLES, plotly_folder
from optprec_ui.figures.style import Json
from optprec_ui.figures.timeline import encoded
from optprec_ui.session.work import Call

from .leaving import close_after_leaving
from .session import Slot, is_restored, on_the_tabs_scene

_SHEETS = [sheet.relative_to(STATIC).as_posix() for sheet in STYLES]
_LOADER = """
export default (mounted) => {
  const component = { ...mounted, data: JSON.parse(new TextDecoder().decode(mounted.data)) };
  const address = new URL(`${component.data.assets.app}/hosts/streamlit/host.js`, document.baseURI);
  const host = import(address.href);
  host.then((module) => module.update(component));
  return () => host.then((module) => module.release(component));
};
"""


@dataclass
class _Mailbox:
    session: str = field(default_factory=lambda: secrets.token_hex(8))
    client: str = ""
    acknowledged: int = 0
    payload: Call[Any] | None = None
    version: int = 0
    sent: bool = False
    received: bool = False
    # Where `runner.fastReruns` is on, a run starts before the last one has ended.
    lock: threading.Lock = field(default_factory=threading.Lock)


def receive(key: str, apply: Callable[[Json], object], slot: Slot = "explorer") -> None:
    """Hand each operation that the view under this key has sent to `apply`, once and in order.

    `slot` names the scene that they edit. `apply` must not end the run itself, nor read the
    session's state after a change that does harm when it is made twice.
    """
    # Every page comes here early in its run.
    close_after_leaving()
    box, mail = _mailbox(key), (st.session_state.get(key) or {}).get("mail")
    box.received = apply is not _ignore
    # After a restart of the server, the browser repeats what it last told the old one.
    if not mail or mail["session"] != box.session:
        return
    # Edits that an earlier session never got belong on the scene that the tab has stored.
    if (carried := mail.get("carried")) and not is_restored():
        return
    with box.lock, on_the_tabs_scene(slot) if carried else nullcontext():
        if mail["client"] != box.client:
            box.client, box.acknowledged = mail["client"], 0
        for operation in mail["operations"]:
            if operation["n"] <= box.acknowledged:
                continue
            # Streamlit may end the run wherever `apply` reads its state, by what is no `Exception`.
            # The next run must then get the operation again, but not one that has failed.
            try:
                if operation["type"] == "resend":
                    box.sent = False
                else:
                    apply(operation)
            except Exception:
                box.acknowledged = operation["n"]
                raise
            box.acknowledged = operation["n"]


def mount(view: str, key: str, payload: Call[Any], live: Mapping[str, Any] | None = None) -> None:
    """Show static/`view`.js. If it sends operations, call `receive` earlier in the run."""
    if not (box := _mailbox(key)).received:
        receive(key, _ignore)
    with box.lock:
        if payload != box.payload:
            # A copy of the call, which does not hold on to the value.
            box.payload, box.version, box.sent = replace(payload), box.version + 1, False
        version, sent = box.version, box.sent
        data = {
            "view": view,
            "key": key,
            "session": box.session,
            "client": box.client,
            "acknowledged": box.acknowledged,
            "version": f"{box.session}-{version}",
            "live": live or {},
        }
    data["assets"] = {**_served_folders(), "sheets": _SHEETS}
    if not sent:
        data["payload"] = payload.value
    renderer = st.components.v2.component("optprec", js=_LOADER, isolate_styles=False)
    # As bytes, since Streamlit would turn anything else into JSON twice, and slowly.
    renderer(key=key, data=encoded(data), on_mail_change=lambda: None)
    with box.lock:
        box.sent |= version == box.version


def _ignore(operation: Json) -> None:
    """For a view that only ever asks for its payload again."""


def receipts() -> dict[str, tuple[str, int]]:
    """The last operation that was carried out for each view, as its client and its number."""
    return {key: (box.client, box.acknowledged) for key, box in _mailboxes().items() if box.client}


def take_receipts(earlier: Mapping[str, tuple[str, int]]) -> None:
    """Go on from an earlier session's, so that no edit which its scene holds is made again."""
    for key, receipt in earlier.items():
        if not (box := _mailbox(key)).client:
            box.client, box.acknowledged = receipt


def _mailbox(key: str) -> _Mailbox:
    return _mailboxes().setdefault(key, _Mailbox())


def _mailboxes() -> dict[str, _Mailbox]:
    boxes: dict[str, _Mailbox] = st.session_state.setdefault("mailboxes", {})
    return boxes


@st.cache_resource(show_spinner=False)
def _served_folders() -> dict[str, str]:
    """Have Streamlit serve our scripts and plotly.js, so that the page needs no network.

    Declaring a version 1 component is the only way to serve a folder from anywhere. Its name
    changes with its files, so that no browser runs a cached copy of an older release.
    """
    addresses = {}
    for name, folder in (("app", STATIC), ("plotly", plotly_folder())):
        files = sorted((str(p), p.stat().st_mtime_ns) for p in folder.rglob("*") if p.is_file())
        stamp = hashlib.sha256(repr(files).encode()).hexdigest()[:10]
        addresses[name] = f"component/{declare_component(f'{name}-{stamp}', path=folder).name}"
    return addresses
