from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader


class Schema:
    """How far one database has been migrated, measured against this release."""

    def __init__(self, connection: BaseDatabaseWrapper) -> None:
        self.loader = MigrationLoader(connection)
        self.applied = set(self.loader.applied_migrations)

    @property
    def is_behind(self) -> bool:
        return not self.applied.issuperset(self.loader.graph.nodes)

    @property
    def is_ahead(self) -> bool:
        """Only our own apps count: a library's migrations come and go with the library."""
        known = set(self.loader.disk_migrations)
        known.update(key for migration in self.loader.disk_migrations.values() for key in migration.replaces)
        return any(app in ("league", "tracker") for app, _name in self.applied - known)
