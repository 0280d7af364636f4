import sqlite3
from contextlib import closing

import pytest

from cscore.cache import cache_folder


@pytest.fixture
def cached_outputs():
    """Every output in the caches of this name."""

    def rows(path):
        with closing(sqlite3.connect(path)) as database:
            return database.execute("select rowid, * from outputs").fetchall()

    return lambda name: [row for path in cache_folder().glob(f"{name}-*") for row in rows(path)]
