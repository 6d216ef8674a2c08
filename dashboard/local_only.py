"""Keeping the dashboard to this computer."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

LOCAL_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?", re.IGNORECASE)
# The browser itself then refuses to load from, or send to, anywhere else.
POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'self'; form-action 'self'"


class LocalOnly:
    """Refuse a request with a foreign Host or Origin, which is how a web page would reach a local server.

    Streamlit's own check covers only its WebSocket, and looks up the machine's public address to make it.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["Content-Security-Policy"] = POLICY
            await send(message)

        if scope["type"] == "lifespan" or _is_local(Headers(scope=scope)):
            await self.app(scope, receive, send_with_policy)
        elif scope["type"] == "websocket":
            await WebSocketClose(code=1008)(scope, receive, send)
        else:
            await PlainTextResponse("Gradecore answers only this computer.", 403)(scope, receive, send)


def _is_local(headers: Headers) -> bool:
    host = headers.get("host", "")
    return bool(LOCAL_HOST.fullmatch(host)) and headers.get("origin") in (None, f"http://{host}")
