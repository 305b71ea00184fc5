"""Who may ask the server for what. It stands in front of every route and every WebSocket."""

from __future__ import annotations

import ipaddress
import re
import secrets
from collections.abc import Collection
from dataclasses import dataclass

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from naval_app.session.saves import MAX_BYTES

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9.-]+))(?::(\d{1,5}))?")
_READ_ONLY = re.compile(r"/players|/api/players|/favicon\.ico|/_nicegui/\d[\w.]*/.*")
_PAGES_SOCKET = "/_nicegui_ws/"
_HEADERS = {
    "content-security-policy": (
        "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
}
POLICY_VIOLATION = 1008


@dataclass(frozen=True)
class Access:
    token: str | None = None
    """Set when the table is shared. Without it, a request gets only the players' view."""
    names: Collection[str] = ()
    """The machine's own names on its network, when it is shared."""
    origins: Collection[str] = ()
    """Other sites whose scripts may call the API, such as a virtual tabletop."""


def _refusal(status: int, why: str) -> Response:
    return JSONResponse({"error": why}, status)


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        answer = self._answer(HTTPConnection(scope))
        if answer is None:
            await self._app(scope, _limited(receive), send_guarded)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": POLICY_VIOLATION})
        else:
            await answer(scope, receive, send_guarded)

    def _answer(self, request: HTTPConnection) -> Response | None:
        """None lets it through."""
        headers, path = request.headers, request.scope["path"]
        host = _HOST.fullmatch(headers.get("host", "").lower())
        if host is None or not self._is_own(host[1] or host[2]):
            return _refusal(403, "this server does not answer to that host name.")
        is_invited = headers.get("origin") in self._access.origins and path.startswith("/api/")
        if not is_invited and _is_foreign(request, host[0]):
            return _refusal(403, "requests from other sites are refused.")
        length = headers.get("content-length", "0")
        if not length.isdecimal() or len(length) > 20 or int(length) > MAX_BYTES:
            return _refusal(413, f"a request has at most {MAX_BYTES >> 20} MB.")
        is_preflight = is_invited and request.scope.get("method") == "OPTIONS"
        if self._access.token is None or is_preflight:
            return None
        return self._admit(request, cookie=f"naval_{host[3] or 80}")

    def _is_own(self, name: str) -> bool:
        """Another site can point a name of its own at this machine, but not an address."""
        try:
            return ipaddress.ip_address(name).is_loopback or self._access.token is not None
        except ValueError:
            return name == "localhost" or name in self._access.names

    def _is_token(self, given: str | None) -> bool:
        return secrets.compare_digest((given or "").encode(), str(self._access.token).encode())

    def _admit(self, request: HTTPConnection, cookie: str) -> Response | None:
        path, is_reading = request.scope["path"], request.scope.get("method") in ("GET", "HEAD")
        if path == "/" and is_reading and self._is_token(request.query_params.get("token")):
            welcome = RedirectResponse("/", 303)
            welcome.set_cookie(cookie, str(self._access.token), httponly=True, samesite="strict")
            return welcome
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if self._is_token(bearer) or self._is_token(request.cookies.get(cookie)):
            return None
        # A socket serves only the page whose secret id it holds, and that page was guarded.
        if path.startswith(_PAGES_SOCKET) or (is_reading and _READ_ONLY.fullmatch(path)):
            return None
        if path == "/" and is_reading:
            return RedirectResponse("/players", 303)
        return _refusal(401, "that needs the DM's token.")


def _is_foreign(request: HTTPConnection, host: str) -> bool:
    """Another site may link to a page here, and do nothing else."""
    headers = request.headers
    if "origin" in headers:
        return headers["origin"].lower() not in (f"http://{host}", f"https://{host}")
    is_link = headers.get("sec-fetch-dest") == "document" and request.scope.get("method") == "GET"
    return headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and not is_link


def _limited(receive: Receive) -> Receive:
    """For a body that does not declare its length."""
    received = 0

    async def counted() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > MAX_BYTES:
            raise HTTPException(413, f"a request has at most {MAX_BYTES >> 20} MB.")
        return message

    return counted
