import select
import socket
import socketserver
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import requests
from streamlit.web import cli
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect as open_socket

from optprec_ui.hosts.cli.main import main
from tests.support import harness
from tests.support.visitor import Visitor, connect, take_turn

LAUNCH = [
    sys.executable,
    "-c",
    "from optprec_ui.hosts.cli.main import main; main()",
    "--no-browser",
    "--port",
]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("elsewhere")
    with harness.serving(folder / "log", LAUNCH, cwd=folder) as server:
        yield server
    assert "Traceback" not in (folder / "log").read_text()


def test_it_listens_on_loopback_only_and_under_its_own_name(server):
    listening = [c for c in psutil.Process(server.pid).net_connections() if c.status == "LISTEN"]
    assert {connection.laddr.ip for connection in listening} == {"127.0.0.1"}
    port = listening[0].laddr.port
    with socket.create_connection(("127.0.0.1", port)) as wire, pytest.raises(InvalidStatus):
        open_socket(f"ws://elsewhere.invalid:{port}/_stcore/stream", sock=wire, proxy=None)


def test_users_at_once_see_their_own_data_only_and_leave_no_upload_behind(server):
    def visit(user):
        with connect(server.address) as wire:
            visitor = Visitor(server.address, wire)
            for turn in range(2):
                take_turn(visitor, user, turn, rows=200)
            metrics = requests.get(f"{server.address}/_stcore/metrics", timeout=60).text
            return visitor.player["payload"]["title"], metrics

    with ThreadPoolExecutor(4) as pool:
        views, _ = zip(*pool.map(visit, range(4)), strict=True)
    assert all(f"user{user}x.csv" in view for user, view in enumerate(views))
    assert "UploadedFileManager" not in visit(9)[1]


WATCHED = """
import runpy, weakref
from optprec_ui.scene.model import Points

def watch(points, data, held_out, made=Points.__init__):
    made(points, data, held_out)
    if data.feature_names[0].startswith("user"):
        print("held", data.feature_names[0], flush=True)
        weakref.finalize(data.X, print, "freed", data.feature_names[0], flush=True)

Points.__init__ = watch
runpy.run_module("streamlit", run_name="__main__")
"""


def test_a_visitors_data_is_freed_after_they_leave_though_nobody_else_comes_or_goes(tmp_path):
    def held(user):
        log = (tmp_path / "log").read_text()
        return log.count(f"held user{user}x") - log.count(f"freed user{user}x")

    _, _, _, *run, port = harness.streamlit_command()
    command = [sys.executable, "-c", WATCHED, *run, "--server.disconnectedSessionTTL=2", port]
    with harness.serving(tmp_path / "log", command) as app, connect(app.address) as staying:
        take_turn(stayer := Visitor(app.address, staying), 0, 0, rows=200)
        with connect(app.address) as leaving:
            take_turn(Visitor(app.address, leaving), 1, 0, rows=200)
            assert held(1)
        deadline = time.monotonic() + 60
        while held(1) and time.monotonic() < deadline:
            time.sleep(0.1)
        assert (held(1), held(0) > 0) == (0, True)
        take_turn(stayer, 0, 1, rows=200)


def test_the_first_plot_waits_for_no_heavy_import():
    program = (
        "import sys\n"
        "from streamlit.testing.v1 import AppTest\n"
        "app = AppTest.from_file('app.py', default_timeout=90).run()\n"
        "heavy = {'sklearn', 'scipy', 'pandas', 'pyarrow'}\n"
        "print(len(app.exception), sorted(heavy & set(sys.modules)))"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=harness.ROOT, text=True)
    assert printed.strip() == "0 []"


def test_serving_a_class_opens_every_interface_to_one_more_name(monkeypatch):
    asked = {}
    monkeypatch.setattr(cli.main_run, "callback", lambda **options: asked.update(options))
    with pytest.raises(SystemExit, match="0"):
        main(["--serve", "lectern.example", "--port", "8600"])
    assert (asked["server_address"], asked["server_port"]) == ("0.0.0.0", 8600)
    assert set(asked["server_allowedHosts"]) == {"lectern.example", "localhost", "127.0.0.1"}


class Relay(socketserver.BaseRequestHandler):
    """A proxy that passes every byte on, and with them the name under which it was called."""

    def handle(self):
        with socket.create_connection(("127.0.0.1", self.server.app_port)) as app:
            other = {self.request: app, app: self.request}
            while data := (ready := select.select(other, [], [])[0][0]).recv(65536):
                other[ready].sendall(data)


def test_a_proxy_on_loopback_gets_in_under_an_allowed_name_only(tmp_path):
    command = [*LAUNCH[:-1], "--allow-host", "proxy.test", "--port"]
    with (
        harness.serving(tmp_path / "log", command, cwd=tmp_path) as app,
        socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as proxy,
    ):
        listening = [c for c in psutil.Process(app.pid).net_connections() if c.status == "LISTEN"]
        assert {connection.laddr.ip for connection in listening} == {"127.0.0.1"}
        proxy.app_port, proxy.daemon_threads = listening[0].laddr.port, True

        def through_proxy(name):
            threading.Thread(target=proxy.handle_request, daemon=True).start()
            wire, site = socket.create_connection(proxy.server_address), f"://{name}:8080"
            return open_socket(
                f"ws{site}/_stcore/stream", sock=wire, origin=f"http{site}", max_size=None
            )

        with through_proxy("proxy.test") as wire:
            assert Visitor(app.address, wire).player["payload"]["frames"]
        with pytest.raises(InvalidStatus):
            through_proxy("other.test")


@pytest.mark.parametrize("host", ["https://proxy.test", "proxy.test:8080", "*", ""])
def test_an_allowed_host_must_be_a_name(host, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["--allow-host", host])
    assert "no scheme, port or path" in capsys.readouterr().err
