"""What every page starts with: the theme, the script and the bar along the top."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from nicegui import ui

from naval_app.table.widgets import box, link

STATIC = Path(__file__).with_name("static")


@cache
def _head() -> str:
    styles = "".join(path.read_text("utf-8") for path in sorted(STATIC.glob("*.css")))
    return f"<style>{styles}</style><script>{(STATIC / 'table.js').read_text('utf-8')}</script>"


def dress() -> None:
    ui.add_head_html(_head())


@contextmanager
def top_bar() -> Iterator[None]:
    with box("top-bar", "header"):
        link("All games", "/new", "icon quiet brand", data_icon="sailing")
        yield
