"""`sqlite3` without its Python half, whose `datetime` adapters cost a hook a tenth of its time."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
else:
    import _sqlite3 as sqlite3

__all__ = ["sqlite3"]
