"""The table's server: the page, the JSON API, and the guard in front of both."""

from naval_app.server.host import Host, SavedGame

__all__ = ["Host", "SavedGame"]
