"""The DM's table in a browser. docs/table.md is its guide.

It holds no game logic: it shows what a session reports, and each click calls one of its methods.
"""

from naval_app.table.routes import add_pages

__all__ = ["add_pages"]
