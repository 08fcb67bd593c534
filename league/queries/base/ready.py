from collections.abc import Callable
from functools import cached_property
from typing import Any

from django.db import connection
from django.db.models import QuerySet


class ReadyQuery:
    """A query whose SQL is built only once. Use it only for what every save or poll asks.

    Building costs the ORM 6 to 11 times as much as running: a poll's version takes 0.2 ms of CPU in place of
    2.3, and a save's two queries 0.4 ms in place of 2.8.

    `build` gives a `values_list`, and gets `examples` in the order in which its SQL uses them. Rows come as
    the database has them: truth as 0 or 1 on SQLite, and JSON as text.
    """

    def __init__(self, build: Callable[..., QuerySet[Any, Any]], *examples: object) -> None:
        self.build, self.examples = build, examples

    @cached_property
    def sql(self) -> str:
        sql, parameters = self.build(*self.examples).query.sql_with_params()
        if parameters != self.examples:
            raise ValueError(f"This query takes {parameters}, not {self.examples}.")
        return sql

    def rows(self, *parameters: Any) -> list[tuple[Any, ...]]:
        with connection.cursor() as cursor:
            cursor.execute(self.sql, parameters)
            return list(cursor.fetchall())
