"""The ASGI application: Django for pages, Channels for live play."""

import os

from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.wsgi import get_wsgi_application

from nimclass.host.guards import Receive, Scope, Send, same_origin_only
from nimclass.host.pools import pool
from nimclass.host.static_files import serve_static_files

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "nimclass.settings")
django = get_wsgi_application()
if settings.DEBUG:
    django = StaticFilesHandler(django)

from experiments import routing  # noqa: E402 - its models need Django to be set up
from experiments.live import relay, workers  # noqa: E402

if settings.LISTEN_TO_OTHER_WORKERS:
    relay.start_listening()

SOLVING_PATHS = ("/game/", "/games/preview/", "/shared/")
# Each kind of page that comes in crowds has a pool, so that it holds up no other kind.
pupils_pages = pool(django, int(os.environ.get("X_P", 2)))
refreshes = pool(django, 1)
solving_pages = pool(django, workers.SOLVER_THREADS - 1, workers.solver_pool)
other_pages = pool(django, int(os.environ.get("X_O", 6)))


async def pages(scope: Scope, receive: Receive, send: Send) -> None:
    path = scope["path"]
    if scope["query_string"].startswith(b"refresh"):
        await refreshes(scope, receive, send)
    elif path.startswith(("/join/", "/play/")):
        await pupils_pages(scope, receive, send)
    elif path.startswith(SOLVING_PATHS) or path.endswith(("/explorer/", "/practice/")):
        await solving_pages(scope, receive, send)
    else:
        await other_pages(scope, receive, send)


application = ProtocolTypeRouter(
    {
        "http": pages if settings.DEBUG else serve_static_files(pages),
        "websocket": same_origin_only(routing.application),
    }
)
