"""A smoke test in WebKitGTK, the engine of Safari, through its own WebDriver."""

import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import suppress

import pytest
import requests


@pytest.fixture
def webkit(lacking):
    """A function that sends a WebDriver command to a fresh browser, and returns the answer."""
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        lacking("no WebKit: install Debian's webkit2gtk-driver and xvfb")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = ["xvfb-run", "-a", "-s", "-screen 0 1366x900x24", "WebKitWebDriver", f"--port={port}"]
    environment = os.environ | {"no_proxy": "127.0.0.1", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    driver = subprocess.Popen(command, env=environment, start_new_session=True)
    http = requests.Session()
    http.trust_env = False

    def send(path, **body):
        answer = http.post(f"http://127.0.0.1:{port}/session{path}", json=body, timeout=120)
        assert answer.ok, answer.text
        return answer.json()["value"]

    def start():
        with suppress(requests.ConnectionError):
            return send("", capabilities={})["sessionId"]

    try:
        session = until(start)
        yield lambda path, **body: send(f"/{session}/{path}", **body)
    finally:
        os.killpg(driver.pid, signal.SIGTERM)
        driver.wait()


def until(condition):
    deadline = time.monotonic() + 90
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "the page never got there"
        time.sleep(0.2)
    return outcome


def test_it_steps_lists_and_draws(webkit, server):
    def read(selector, expression="n.textContent"):
        script = f"const n = document.querySelector(arguments[0]); return n && ({expression});"
        return webkit("execute/sync", script=script, args=[selector])

    def click(selector):
        (element,) = webkit("element", using="css selector", value=selector).values()
        webkit(f"element/{element}/click")

    webkit("url", url=server)
    until(lambda: "23 of the 30" in (read(".op-sentence") or ""))
    click("[aria-label='Next stage']")
    until(lambda: read(".op-explorer", "n.dataset.stage === '1' && n.dataset.moving === 'false'"))
    assert read(".op-strip", "n.querySelectorAll('.op-circle').length") >= 7
    fill = read(".op-strip .op-circle", "getComputedStyle(n, '::before').backgroundColor")
    assert fill == "rgb(70, 25, 107)"
    ink = (
        "n.getContext('2d').getImageData(0, 0, n.width, n.height).data.filter(v => v > 200).length"
    )
    assert read("[data-plot=scatter] canvas", ink) > 1000
    click("[aria-label=Draw]")
    click(".op-canvas")
    until(lambda: "Rank 121 training points" in read(".op-heading"))
