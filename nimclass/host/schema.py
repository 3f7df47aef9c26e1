"""Which version of the tables a database has."""

from django.apps.registry import Apps
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from nimclass.errors import NimclassError
from nimclass.i18n import gettext as _


class Schema:
    def __init__(self, connection: BaseDatabaseWrapper) -> None:
        self._executor = MigrationExecutor(connection)
        self._graph = self._executor.loader.graph
        self._applied = list(self._executor.loader.applied_migrations)

    @property
    def is_empty(self) -> bool:
        return not any(app == "experiments" for app, _name in self._applied)

    @property
    def is_current(self) -> bool:
        return not self._executor.migration_plan(self._graph.leaf_nodes())

    def refuse_if_newer(self) -> None:
        if any(migration not in self._graph.nodes for migration in self._applied):
            raise NimclassError(
                _(
                    "This data was saved by a newer version of nimclass. "
                    "Install the newest version to open it. Nothing was changed."
                )
            )

    def upgrade(self) -> None:
        self._executor.migrate(self._graph.leaf_nodes())

    def recreate_in(self, empty: BaseDatabaseWrapper) -> Apps:
        """Make the same tables in another database, and return the models that describe them."""
        self.refuse_if_newer()
        newest = [
            key
            for key in self._applied
            if not any(child.key in self._applied for child in self._graph.node_map[key].children)
        ]
        return MigrationExecutor(empty).migrate(newest).apps
