"""Scripts, styles and pictures, from memory: they are most of a phone's requests when it joins."""

import gzip

from django.conf import settings

from nimclass.host.guards import Application, Receive, Scope, Send
from nimclass.resources import STATIC_DIR

# Not `mimetypes`, which on Windows takes the registry's word that a script is plain text.
CONTENT_TYPES = {
    ".css": b"text/css; charset=utf-8",
    ".js": b"text/javascript; charset=utf-8",
    ".png": b"image/png",
    ".svg": b"image/svg+xml",
}
HEADERS = [
    (b"cache-control", b"public, max-age=31536000, immutable"),  # The address names the release.
    (b"vary", b"Accept-Encoding"),
    (b"x-content-type-options", b"nosniff"),
]


def serve_static_files(application: Application) -> Application:
    files = {
        settings.STATIC_URL + path.relative_to(STATIC_DIR).as_posix(): (
            CONTENT_TYPES[path.suffix],
            gzip.compress(path.read_bytes()),
        )
        for path in STATIC_DIR.rglob("*")
        if path.suffix in CONTENT_TYPES
    }

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["path"] not in files:
            await application(scope, receive, send)
            return
        content_type, body = files[scope["path"]]
        headers = [*HEADERS, (b"content-type", content_type)]
        if b"gzip" in dict(scope["headers"]).get(b"accept-encoding", b""):
            headers.append((b"content-encoding", b"gzip"))
        else:
            body = gzip.decompress(body)
        headers.append((b"content-length", b"%d" % len(body)))
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": body})

    return serve
