"""`sqlite3` without its Python half, whose `datetime` adapters cost a hook a tenth of its time."""

from epitype.base.startup import TYPE_CHECKING

if TYPE_CHECKING:
    import sqlite3
else:
    import _sqlite3 as sqlite3

__all__ = ["sqlite3"]
