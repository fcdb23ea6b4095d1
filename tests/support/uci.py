"""Stand-ins for the UCI repository, on loopback. No test calls the real one."""

import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from optprec_core.comparison import datasets


@contextmanager
def offline(cache):
    """Use this cache, no named folder, and in UCI's place a port of ours that takes no call."""
    with pytest.MonkeyPatch.context() as patch, socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        patch.delenv("OPTPREC_DATA", raising=False)
        patch.setenv("no_proxy", "127.0.0.1")
        patch.setattr(datasets, "cache_folder", lambda: cache)
        patch.setattr(datasets, "UCI", f"http://127.0.0.1:{deaf.getsockname()[1]}/")
        yield


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        if self.path not in self.server.files:
            return self.send_error(404)
        self.send_response(200)
        self.end_headers()
        self.wfile.write(self.server.files[self.path])


@contextmanager
def mirror(folder):
    """Inside `offline`: serve the folder's three files under UCI's paths, and note each request."""
    with pytest.MonkeyPatch.context() as patch, HTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.requests = []
        server.files = {
            f"/{source.address}": (folder / source.file_name).read_bytes()
            for source in datasets.PAPER_SETS.values()
        }
        patch.setattr(datasets, "UCI", f"http://127.0.0.1:{server.server_port}/")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
