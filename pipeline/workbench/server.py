"""The web server: pages from memory, searches over a WebSocket, sheets, and reading instance files."""

import asyncio
import io
import json
import socket
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from aiohttp import web

from gridproof.pipeline.api.drawing import draw
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits
from gridproof.pipeline.workbench import guards
from gridproof.pipeline.workbench.opening import Opening
from gridproof.pipeline.workbench.pages import first_page, served_files
from gridproof.pipeline.workbench.posted import read_instance_file, read_posted
from gridproof.pipeline.workbench.solving import solve_for

USUAL_PORT = 8512
SECONDS_TO_SHUT_DOWN = 0.1  # after this the handlers are cancelled, and each kills its solver
# `mimetypes` would ask the Windows registry, where scripts are often plain text.
CONTENT_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
CONVERTER = ThreadPoolExecutor(1)  # matplotlib cannot draw two sheets at once


def serve(opened: Opening | None, records: Path, port: int | None, on_ready: Callable[[str], None]) -> None:
    """Runs until Ctrl-C or SIGTERM. `on_ready` gets the address as soon as a browser may ask for it."""
    application = _application(opened, records)
    with _listener(port) as listener:
        on_ready(f"http://{guards.HOST}:{listener.getsockname()[1]}/")
        web.run_app(application, sock=listener, print=None, shutdown_timeout=SECONDS_TO_SHUT_DOWN)


def _listener(port: int | None) -> socket.socket:
    """With no port given it is the usual one, or any free port if that is taken."""
    try:
        return socket.create_server((guards.HOST, USUAL_PORT if port is None else port))
    except (OSError, OverflowError) as error:
        if port is None:
            return _listener(0)
        raise InputError(f"--port {port} cannot be used: {error}") from None


def _application(opened: Opening | None, records: Path) -> web.Application:
    application = web.Application(middlewares=[guards.own_pages_only], client_max_size=limits.INPUT_BYTES)
    application.on_response_prepare.append(guards.add_headers)
    application.add_routes(
        [
            web.get("/", partial(_redirect, first_page(opened))),
            web.get("/solve", _solve),
            web.post("/sheet", partial(_convert, _as_sheet, "application/pdf")),
            web.post("/keys", partial(_convert, _as_keys, "application/json")),
            web.get("/{name:.+}", partial(_file, served_files(opened, records))),
        ]
    )
    return application


async def _redirect(address: str, _request: web.Request) -> web.Response:
    raise web.HTTPFound(address)


async def _file(files: Mapping[str, str], request: web.Request) -> web.Response:
    """The name is only a key of `files`; it never reaches the file system."""
    name = request.match_info["name"]
    if name not in files:
        raise web.HTTPNotFound
    return web.Response(text=files[name], content_type=CONTENT_TYPES[Path(name).suffix])


async def _solve(request: web.Request) -> web.WebSocketResponse:
    websocket = web.WebSocketResponse(max_msg_size=limits.INPUT_BYTES)
    await websocket.prepare(request)
    await solve_for(websocket)
    return websocket


async def _convert(
    convert: Callable[[bytes], bytes], content_type: str, request: web.Request
) -> web.Response:
    try:
        body = await asyncio.wrap_future(CONVERTER.submit(convert, await request.read()))
    except InputError as error:
        raise web.HTTPBadRequest(text=str(error)) from None
    return web.Response(body=body, content_type=content_type)


def _as_sheet(request: bytes) -> bytes:
    sheet = io.BytesIO()
    draw(read_posted(request).instance, out=sheet, format="pdf")
    return sheet.getvalue()


def _as_keys(instance_file: bytes) -> bytes:
    return json.dumps(read_instance_file(instance_file).describe()).encode()
