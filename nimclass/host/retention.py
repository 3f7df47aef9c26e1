"""Which automatic backups are kept. A file that somebody has copied in is left alone."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import pairwise

from nimclass.host.datadir import DataDir, KeptBackup

KEPT_FOR = timedelta(days=30)
NEWEST, DAYS, BURSTS = 10, 7, 3
# Backups of one occasion that follow each other more closely than this are one burst.
PAUSE = timedelta(minutes=5)


def thin_out(folder: DataDir) -> None:
    """Call it only once today has a sound backup, so that the last one never goes."""
    automatic = [each for each in folder.backups() if each.occasion]
    fresh = [each for each in automatic if datetime.now() - each.made_at < KEPT_FOR]
    for backup in set(automatic).difference(_worth_keeping(fresh)):
        backup.delete()


def spare_the_last(folder: DataDir) -> None:
    """If the store is gone, its last backup starts its time anew, so it can still be restored."""
    for last in [each for each in folder.backups() if each.occasion][:1]:
        with folder.plain_errors():
            last.path.rename(folder.new_backup_path("found", last.path.suffix))


def _worth_keeping(newest_first: list[KeptBackup]) -> Iterator[KeptBackup]:
    yield from newest_first[:NEWEST]
    last_of_day = {each.made_at.date(): each for each in reversed(newest_first)}
    yield from list(last_of_day.values())[-DAYS:]
    for occasion in {each.occasion for each in newest_first}:
        alike = [each for each in newest_first if each.occasion == occasion]
        # Only the first of many deletions, or restores, holds what was there before them all.
        firsts = [one for one, before in pairwise(alike) if one.made_at - before.made_at > PAUSE]
        yield from [alike[0], *[*firsts, alike[-1]][:BURSTS]]
