"""The web server: uvicorn, in this process or in several."""

import contextvars
import errno
import gc
import multiprocessing
import os
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any

import uvicorn
from django.conf import settings
from django.template import engines
from uvicorn.supervisors import Multiprocess

from nimclass.errors import NimclassError
from nimclass.host import addresses, awake, checkpoints, store, windows
from nimclass.host.guards import Application
from nimclass.i18n import gettext as _
from nimclass.reasons import NOT_OUR_ADDRESS, reason

BACKLOG = 2048
OPEN_FILES = (65_536, 10_240)  # macOS may refuse the first
MAX_MESSAGE_BYTES = 16 * 1024
# A move gives up the interpreter at every query. By default it would then wait 5 ms each time for
# a thread that is busy with statistics.
SWITCH_THREADS_SECONDS = 0.001
# Most of what a request makes is freed before a collection this rare has to look at it.
COLLECT_GARBAGE_AFTER = (20_000, 5, 20)


def bind(host: str, port: int) -> socket.socket:
    """Claim the port before anything slow happens, so that a busy one is reported at once."""
    kind = windows.Listener if sys.platform == "win32" else socket.socket
    listener = kind(socket.AF_INET6 if ":" in host else socket.AF_INET, proto=socket.IPPROTO_TCP)
    if os.name == "posix":  # On Windows this option would let two servers share the port.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    with _plain_errors(listener, host, port):
        listener.bind((host, port))
    return listener


def listen(listener: socket.socket) -> None:
    """From now on a visitor waits for the server, and is not turned away."""
    with _plain_errors(listener, *listener.getsockname()[:2]):
        listener.listen(BACKLOG)


@contextmanager
def _plain_errors(listener: socket.socket, host: str, port: int) -> Iterator[None]:
    try:
        yield
    except (OSError, TypeError) as error:  # TypeError: a host name that cannot be encoded
        listener.close()
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = _("Another program is using port %(port)s. Close it, or add --port %(other)s")
            raise NimclassError(message % {"port": port, "other": port % 65535 + 1}) from error
        message = _(
            "Cannot listen on %(host)s, port %(port)s (%(reason)s). Check --host and --port."
        )
        why = reason(error) if isinstance(error, OSError) else _(NOT_OUR_ADDRESS)
        raise NimclassError(message % {"host": host, "port": port, "reason": why}) from error


def options() -> dict[str, Any]:
    """How uvicorn is set up, wherever it serves nimclass."""
    return {
        "loop": f"{windows.__name__}:event_loop" if sys.platform == "win32" else "auto",
        "lifespan": "off",
        "log_config": None,
        "access_log": False,
        "server_header": False,
        "backlog": BACKLOG,
        # Only behind a proxy is X-Forwarded-For more than the visitor's own word.
        "proxy_headers": bool(settings.PUBLIC_URL),
        "ws_max_size": MAX_MESSAGE_BYTES,
        # Messages are tiny, and a compressor for each socket costs memory and time.
        "ws_per_message_deflate": False,
        "timeout_graceful_shutdown": 3,
        "timeout_worker_healthcheck": 30,
    }


def run(listener: socket.socket, workers: int = 1) -> None:
    os.environ[addresses.LISTENING_VARIABLE] = listener.getsockname()[0]
    allow_many_connections()
    if store.is_sqlite():
        checkpoints.start(settings.DATABASES["default"]["NAME"])
    config = uvicorn.Config(f"{__name__}:load", factory=True, workers=workers, **options())
    if workers > 1:
        Multiprocess(config, sockets=[listener]).run()
        return
    with suppress(KeyboardInterrupt):
        # A fresh context, or every request would inherit the terminal's language.
        contextvars.Context().run(uvicorn.Server(config).run, [listener])
    if store.is_sqlite():
        checkpoints.empty_log(settings.DATABASES["default"]["NAME"])


def allow_many_connections() -> None:
    """A process starts with room for 1,024 files, or 256 on macOS. A joining phone opens seven."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in OPEN_FILES:
            wanted = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
            with suppress(ValueError, OSError):
                if 0 <= allowed < wanted:
                    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
                return


def load() -> Application:
    """Runs once in each process that serves. It loads everything, so that no page has to."""
    sys.setswitchinterval(SWITCH_THREADS_SECONDS)
    gc.set_threshold(*COLLECT_GARBAGE_AFTER)
    application: Application = import_module("nimclass.asgi").application
    import_module(settings.ROOT_URLCONF)
    engines.all()
    # Looking through all of these modules for garbage would stall every move for 100 ms at a time.
    gc.freeze()
    threading.Thread(target=_end_with_parent, name="parent-watch", daemon=True).start()
    return awake.while_sockets_are_open(application, awake.WakeLock())


def _end_with_parent() -> None:
    """A worker that outlived a killed server would keep its port for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
