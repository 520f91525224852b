"""Listening, and running the page until Ctrl-C."""

import errno
import mimetypes
import os
import socket
import threading
import time
from contextlib import suppress
from ipaddress import IPv4Address

import uvicorn

from sim.errors import BadInput, quote
from sim.web.app import create_app

LOOPBACK = "127.0.0.1"
GRACE = 0.4  # seconds, after Ctrl-C


def _is_one_address(host: str) -> bool:
    try:
        return not IPv4Address(host).is_unspecified
    except ValueError:
        return False


def listen(port: int, host: str = LOOPBACK) -> socket.socket:
    """Port 0 takes any that is free."""
    if not _is_one_address(host):
        raise BadInput(f"--host takes one address of this computer, such as 192.168.1.20, not {quote(host)}")
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0).lower()
        fix = "check --host" if error.errno == errno.EADDRNOTAVAIL else "try another, or --port 0 for any free one"
        raise BadInput(f"cannot listen on port {port} of {host} ({reason}); {fix}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each short answer waits 40 ms
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()
    return f"http://{host}:{port}/"


def server() -> uvicorn.Server:
    mimetypes.add_type("text/javascript", ".js")  # some Windows registries call it plain text, which browsers refuse
    config = uvicorn.Config(create_app(), log_level="warning", proxy_headers=False, timeout_graceful_shutdown=2)
    return uvicorn.Server(config)


def serve(listener: socket.socket) -> None:
    """The server keeps nothing, so Ctrl-C need not wait for the answers in hand, as uvicorn itself would."""
    running = server()
    thread = threading.Thread(target=running.run, args=([listener],), daemon=True)
    with suppress(KeyboardInterrupt):
        thread.start()
        while thread.is_alive():
            time.sleep(GRACE)
    with suppress(KeyboardInterrupt):
        running.should_exit = True
        thread.join(GRACE)
