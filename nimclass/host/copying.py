"""Copying every row from one kind of database to another."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model
from django.db.utils import ConnectionHandler, load_backend

SQLITE = "django.db.backends.sqlite3"
BATCH_ROWS = 2000


@contextmanager
def sqlite_file(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """A second database for Django, for as long as the block lasts."""
    config = ConnectionHandler({"default": {"ENGINE": SQLITE, "NAME": path}}).settings["default"]
    alias = str(path)
    connections[alias] = load_backend(SQLITE).DatabaseWrapper(config, alias)
    try:
        yield connections[alias]
    finally:
        connections[alias].close()
        del connections[alias]


def replace_rows(apps: Apps, source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """All or nothing. Foreign keys are checked at the commit, so the order does not matter."""
    models = apps.get_models(include_auto_created=True)
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(using=target.alias), target.cursor() as cursor:
        for statement in target.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        for model in models:
            _copy_table(model, source, target)
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy_table(
    model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper
) -> None:
    # Plain SQL, because saving through the model would stamp today's date on `auto_now` fields.
    fields = model._meta.concrete_fields
    quote = target.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({blanks})"
    names = [field.attname for field in fields]
    rows = (
        [field.get_db_prep_save(row[field.attname], target) for field in fields]
        for row in model._base_manager.using(source.alias).values(*names).iterator()
    )
    with target.cursor() as cursor:
        while batch := list(islice(rows, BATCH_ROWS)):
            cursor.executemany(insert, batch)
