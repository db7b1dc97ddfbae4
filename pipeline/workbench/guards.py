"""Only the server's own pages may use it, although every page in the browser can reach loopback."""

from aiohttp import web
from aiohttp.typedefs import Handler

HOST = "127.0.0.1"
OWN_NAMES = (HOST, "localhost")
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


@web.middleware
async def own_pages_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    host = request.headers.get("Host", "")
    # Another site can point its own name at 127.0.0.1, and then the browser takes this server for that site.
    if host.partition(":")[0] not in OWN_NAMES:
        raise web.HTTPForbidden(text=f"gridproof edit answers only to {' and '.join(OWN_NAMES)}.")
    is_foreign_origin = request.headers.get("Origin", f"http://{host}") != f"http://{host}"
    if is_foreign_origin or request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin"):
        raise web.HTTPForbidden(
            text="gridproof edit refuses requests from other sites' pages. Paste its address into a new tab."
        )
    return await handler(request)


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)
    # A browser asks for the icon whenever the address changes, which the editor's does with every move.
    if request.path == "/assets/icon.svg" and response.status == 200:
        response.headers["Cache-Control"] = "max-age=86400"
