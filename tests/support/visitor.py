"""A user of the app without a browser: it speaks Streamlit's protocol to a server on loopback.

Thirty Chromium tabs would take the processor from the server that is being measured.
"""

import json
import re
import secrets
import time
from typing import Any

import numpy as np
import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import ClientConnection
from websockets.sync.client import connect as open_socket

_PATIENCE_SECONDS = 300


def connect(address: str) -> ClientConnection:
    url = address.replace("http", "ws") + "/_stcore/stream"
    return open_socket(
        url, max_size=None, proxy=None, ping_interval=None, open_timeout=_PATIENCE_SECONDS
    )


class Visitor:
    """Each action waits for the app's answer, which is then in `elements`."""

    def __init__(self, address: str, socket: ClientConnection) -> None:
        self._address, self._socket = address, socket
        self._http = requests.Session()
        self._http.trust_env = False
        # A browser tries again when the server has just closed an idle connection; this does not.
        self._http.headers["Connection"] = "close"
        self._http.get(f"{address}/_stcore/health", timeout=_PATIENCE_SECONDS)
        self._session = ""
        self._count = 0
        self.elements: list[Element] = []
        self._rerun()

    @property
    def player(self) -> dict[str, Any]:
        """What the explorer's component was last sent."""
        element = self._player_element()
        # An older checkout, which the benchmark may serve, sends a list in JSON.
        data: dict[str, Any] = json.loads(element.bytes or element.json[1:-1])
        return data

    def upload(self, name: str, content: bytes) -> None:
        state = WidgetState(
            id=next(e.file_uploader.id for e in self.elements if e.file_uploader.id)
        )
        file_id = secrets.token_hex(8)
        self._http.put(
            f"{self._address}/_stcore/upload_file/{self._session}/{file_id}",
            files={"file": (name, content)},
            headers={"X-Xsrftoken": self._http.cookies["_streamlit_xsrf"] or ""},
            timeout=_PATIENCE_SECONDS,
        ).raise_for_status()
        state.file_uploader_state_value.uploaded_file_info.add(file_id=file_id, name=name)
        self._rerun(state)

    def press(self, label: str) -> None:
        button = next(e.button for e in self.elements if e.button.label == label)
        self._rerun(WidgetState(id=button.id, trigger_value=True))

    def post(self, **operation: Any) -> None:
        """Send an operation as the explorer's component does."""
        self._count += 1
        operations = [{**operation, "n": self._count}]
        mail = {"session": self.player["session"], "client": "visitor", "operations": operations}
        self._rerun(
            WidgetState(id=self._player_element().id, json_value=json.dumps({"mail": mail}))
        )

    def _player_element(self) -> Any:
        return next(
            e.bidi_component for e in self.elements if e.bidi_component.id.endswith("player")
        )

    def _rerun(self, *changed: WidgetState) -> None:
        request = BackMsg()
        request.rerun_script.widget_states.widgets.extend(changed)
        request.rerun_script.SetInParent()
        self._socket.send(request.SerializeToString())
        while True:
            received = self._socket.recv(_PATIENCE_SECONDS)
            assert isinstance(received, bytes)
            message = ForwardMsg.FromString(received)
            if message.HasField("new_session"):
                self._session, self.elements = message.new_session.initialize.session_id, []
            elif message.delta.HasField("new_element"):
                self.elements.append(message.delta.new_element)
            elif message.HasField("script_finished") and not message.script_finished:
                return


def take_turn(visitor: Visitor, user: int, turn: int, rows: int) -> float:
    """Upload a new file, step, and draw; raise if anything is amiss. Return the time taken."""
    name, rng = f"user{user}x", np.random.default_rng([user, turn])
    y = np.arange(rows) % 10 == 0
    points = zip(rng.normal(size=(rows, 2)) + 2 * y[:, None], y, strict=True)
    lines = [f"{name}a,{name}b,label", *(f"{a:.4f},{b:.4f},{label}" for (a, b), label in points)]
    start = time.perf_counter()
    # An older checkout has its uploader on the page.
    if not any(element.file_uploader.id for element in visitor.elements):
        visitor.post(type="open", dialog="data")
    for act in (
        lambda: visitor.upload(f"{name}.csv", "\n".join(lines).encode()),
        lambda: visitor.press("Explore"),
        lambda: visitor.post(type="stage", stage=user % 5, cue=visitor.player["live"]["cue"]),
        lambda: visitor.post(type="add", stroke=str(turn), positive=False, spots=[[0, 0]]),
    ):
        act()
        if any(element.HasField("exception") for element in visitor.elements):
            raise RuntimeError(f"User {user} met an error.")
        page = b"".join(element.SerializeToString() for element in visitor.elements)
        # Names are followed by a full stop or a quote, which base64 never holds.
        if (seen := set(re.findall(rb'user(\d+)x[ab]?[."\\]', page))) != {b"%d" % user}:
            raise RuntimeError(f"User {user} saw the data of {seen}.")
    shown = visitor.player
    film = shown.get("payload") or shown["parcel"]  # The name in an older checkout.
    if shown["live"]["stage"] != user % 5 or not film["frames"]:
        raise RuntimeError(f"User {user} lost their stage or their fit.")
    return time.perf_counter() - start
