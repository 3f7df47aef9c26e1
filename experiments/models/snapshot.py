"""Reading with several queries, none of which sees a write that the first did not."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction


@contextmanager
def snapshot() -> Iterator[None]:
    """A block that only reads, and holds up no writer. In a transaction it changes nothing."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        # `atomic` would take the write lock. A savepoint begins a transaction without it.
        with connection.cursor() as cursor:
            cursor.execute("SAVEPOINT reading")
            try:
                yield
            finally:
                if connection.connection.in_transaction:  # an error may have ended it
                    cursor.execute("RELEASE reading")
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
