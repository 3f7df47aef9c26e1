"""The backups that nobody asks for: before a deletion, after a lesson, and as time passes.

Each reads the store as it was when it was called for, but is written in the background.
"""

import logging
import re
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from datetime import datetime
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from experiments.models import Answer, Lesson, Match
from experiments.models.snapshot import snapshot
from nimclass.host import archive, retention, store
from nimclass.host.middleware import View

logger = logging.getLogger(__name__)

BEFORE_DELETION, AFTER_LESSON, DAILY, PLAYED = "before-deletion", "after-lesson", "daily", "played"
LOOK_EVERY_SECONDS = 10 * 60
# Long enough for a small store, so that its backup is there when the page is.
WAIT_SECONDS = 1
MOST_UNFINISHED = 4
# Any table of ours counts, a new one too, unless it holds nobody's work.
DELETION = re.compile(r'DELETE FROM "experiments_(?!(receipt|failedattempt|invitation|share)")')

unfinished: set[Future[None]] = set()
# To spare, because a backup must begin to read at once.
_threads = ThreadPoolExecutor(4 * MOST_UNFINISHED, "backup")
_one_at_a_time = threading.Lock()


def back_up(request: HttpRequest, occasion: str) -> None:
    """Saves what has been committed so far, once for a request. It may be in a transaction."""
    # When that many are behind, the last of them is only moments old.
    if not hasattr(request, "backup") and len(unfinished) < MOST_UNFINISHED:
        request.backup = _begin(occasion)  # type: ignore[attr-defined]


def before_deletions(get_response: View) -> View:
    """Middleware. It watches a teacher's SQL, so that no view can forget the backup."""

    def middleware(request: HttpRequest) -> HttpResponse:
        def watch(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
            if DELETION.match(sql) and request.user.is_authenticated:
                back_up(request, BEFORE_DELETION)
            return execute(sql, *rest)

        with connection.execute_wrapper(watch):
            response = get_response(request)
        with suppress(TimeoutError):
            if (backup := getattr(request, "backup", None)) and backup.exception(WAIT_SECONDS):
                text = _("That is done, but its automatic backup failed. The disk may be full.")
                messages.warning(request, text)
        return response

    return middleware


def keep_backups() -> None:
    """Runs for as long as the server does."""
    while True:
        try:
            back_up_if_due()
        except Exception as error:
            logger.error("Cannot look after the backups: %s", error)
        finally:
            connection.close()
        time.sleep(LOOK_EVERY_SECONDS)


def back_up_if_due() -> None:
    """Once a day, and when there are games or marks that no backup holds."""
    made = [each for each in settings.DATA_DIR.backups() if each.occasion]
    today = datetime.now().date()
    if not any(each.occasion == DAILY and each.made_at.date() == today for each in made):
        wait([_begin(DAILY)])
    elif _was_played_since(made[0].made_at.astimezone()):
        wait([_begin(PLAYED)])
    else:
        retention.thin_out(settings.DATA_DIR)


def _was_played_since(moment: datetime) -> bool:
    return (
        Lesson.objects.filter(active_at__gt=moment).exists()
        or Match.objects.filter(changed_at__gt=moment).exists()
        or Answer.objects.filter(created_at__gt=moment).exists()
    )


def _begin(occasion: str) -> Future[None]:
    """Returns as soon as later changes can no longer reach the backup."""
    is_reading = threading.Event()
    backup = _threads.submit(_save, occasion, is_reading)
    unfinished.add(backup)
    backup.add_done_callback(unfinished.discard)
    is_reading.wait()
    return backup


def _save(occasion: str, is_reading: threading.Event) -> None:
    """An empty or a damaged store is not saved, so it never pushes a good backup out."""
    try:
        with store.plain_errors(), snapshot():
            if User.objects.exists():  # the first query fixes what the snapshot sees
                path = settings.DATA_DIR.new_backup_path(occasion, ".zip")
                is_reading.set()
                with _one_at_a_time:
                    archive.save(path)
                    retention.thin_out(settings.DATA_DIR)
    except Exception as error:
        logger.error("The automatic backup failed: %s", error)
        raise
    finally:
        is_reading.set()
        connection.close()
