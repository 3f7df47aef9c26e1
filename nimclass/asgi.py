"""The ASGI application: Django for pages, Channels for live play."""

import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

from nimclass.host.guards import limit_request_size, same_origin_only

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "nimclass.settings")
pages = get_asgi_application()

from experiments.live import routing  # noqa: E402 - its models need Django to be set up

application = ProtocolTypeRouter(
    {"http": limit_request_size(pages), "websocket": same_origin_only(routing.application)}
)
