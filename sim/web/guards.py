"""Keeping other sites out. A page elsewhere can make a browser call this one, by name or by a rebound address."""

import ipaddress
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sim.web.limits import LARGEST_REQUEST

HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-cache",
}


def _is_ours(host: str, address: str) -> bool:
    """`address` is the one that the connection came in on."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return "@" not in host and (name in ("localhost", address) or ipaddress.ip_address(name).is_loopback)
    except ValueError:
        return False


def _refusal(scope: Scope) -> tuple[int, str] | None:
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    if not _is_ours(host, scope["server"][0]):
        return 403, "open this page at the address that `holotable serve` printed"
    if scope["method"] in ("GET", "HEAD"):
        return None
    origin, site = headers.get("origin", f"http://{host}"), headers.get("sec-fetch-site", "same-origin")
    if origin != f"http://{host}" or site != "same-origin":
        return 403, "posts from other sites are refused"
    if headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        return 415, "only JSON is accepted"
    if not headers.get("content-length", "").isdecimal() or "transfer-encoding" in headers:
        return 411, "a post must state its length"
    if int(headers["content-length"]) > LARGEST_REQUEST:
        return 413, f"these files come to more than {LARGEST_REQUEST:,} bytes, which is the limit; choose fewer"
    return None


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        app = self.app
        if scope["type"] == "http" and (refusal := _refusal(scope)):
            app = JSONResponse({"problems": [{"message": refusal[1]}]}, refusal[0])
        await app(scope, receive, with_headers)
