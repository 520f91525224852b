"""Listening, and running the page until Ctrl-C."""

import mimetypes
import os
import socket
from contextlib import suppress

import uvicorn

from sim.scenario.problems import BadInput
from sim.web.app import create_app

LOOPBACK = "127.0.0.1"


def listen(port: int) -> socket.socket:
    """Port 0 takes any that is free."""
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0).lower()
        raise BadInput(f"cannot listen on port {port} ({reason}); try another, or --port 0 for any free one") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each short answer waits 40 ms
    return listener


def url_of(listener: socket.socket) -> str:
    return f"http://{LOOPBACK}:{listener.getsockname()[1]}/"


def server() -> uvicorn.Server:
    mimetypes.add_type("text/javascript", ".js")  # some Windows registries call it plain text, which browsers refuse
    config = uvicorn.Config(create_app(), log_level="warning", proxy_headers=False, timeout_graceful_shutdown=2)
    return uvicorn.Server(config)


def serve(listener: socket.socket) -> None:
    with suppress(KeyboardInterrupt):
        server().run([listener])
