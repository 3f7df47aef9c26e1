"""The ASGI application: Django for pages, Channels for live play."""

import os
import re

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
from experiments.backups.views import is_from_keeper  # noqa: E402
from experiments.live import relay, workers  # noqa: E402

if settings.LISTEN_TO_OTHER_WORKERS:
    relay.start_listening()

# Each kind of page that comes in crowds has a pool, so that it holds up no other kind. Python runs
# one thread at a time, so larger pools would only be slower.
POOLS = {
    re.compile(r"^/join/|^/play/$"): pool(django, threads=1),
    re.compile(r"^/play/"): pool(django, threads=2),  # mostly phones that have no socket
    re.compile(r"^/lessons/\d+/(projector/|command/)?$"): pool(django, threads=2),
    # These solve whatever they are sent. They leave one of the solver's threads to lessons.
    re.compile(r"^/game/|^/games/preview/|^/shared/|/explorer/$|/practice/$"): pool(
        django, workers.SOLVER_THREADS - 1, workers.solver_pool
    ),
    re.compile(r"^/backups/$"): pool(django, threads=1, may_send_more=is_from_keeper),
    re.compile(""): pool(django, threads=6),
}


async def pages(scope: Scope, receive: Receive, send: Send) -> None:
    chosen = next(each for paths, each in POOLS.items() if paths.search(scope["path"]))
    await chosen(scope, receive, send)


application = ProtocolTypeRouter(
    {
        "http": pages if settings.DEBUG else serve_static_files(pages),
        "websocket": same_origin_only(routing.application),
    }
)
