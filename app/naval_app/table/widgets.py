"""The few elements that every page is made of. Words only ever go in as text, never as markup."""

from __future__ import annotations

import inspect
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from nicegui import ui

from naval_env import NavalError
from naval_env.drawing.wording import capitalised

Action = Callable[[], Any]
_UNSHOWN = object()


class _Tag(ui.element):
    """A plain HTML element, which the browser redraws several times faster than a component."""

    def __init__(self, tag: str, words: object, classes: str, attributes: dict[str, Any]) -> None:
        super().__init__(tag)
        self._text = None if words is None else str(words)
        if classes:
            self._classes.extend(classes.split())
        if attributes:
            self._props.update(attributes)


def box(classes: str = "", tag: str = "div", **attributes: Any) -> ui.element:
    return text(None, classes, tag, **attributes)


def text(words: object, classes: str = "", tag: str = "div", **attributes: Any) -> ui.element:
    """An attribute such as `data_key` becomes `data-key`, and is left out if it is None."""
    given = {key.replace("_", "-"): value for key, value in attributes.items() if value is not None}
    return _Tag(tag, words, classes, given)


def control(label: str, classes: str, tag: str, **attributes: Any) -> ui.element:
    """One of the class `icon` shows its label only when pointed at."""
    is_icon = "icon" in classes.split()
    usual = {"aria_label": label, "title": label if is_icon else None}
    given = {key: value for key, value in attributes.items() if value is not None}
    return text(None if is_icon else label, f"button {classes}", tag, **usual | given)


def button(
    label: str,
    action: Action | None,
    classes: str = "",
    *,
    icon: str | None = None,
    key: str | None = None,
    hint: str | None = None,
    **attributes: Any,
) -> ui.element:
    """Disabled if it has no action. `key` presses it from the keyboard."""
    attributes |= {
        "data_icon": icon,
        "data_key": key,
        "title": hint,
        "disabled": not action or None,
    }
    element = control(label, classes, "button", type="button", **attributes)
    return element.on("click", forgiving(action), []) if action else element


def link(label: str, address: str, classes: str = "", **attributes: Any) -> ui.element:
    return control(label, classes, "a", href=address, **attributes)


def meter(share: float, classes: str = "") -> ui.element:
    share = min(max(share, 0), 1)
    health = "low" if share <= 0.25 else "half" if share <= 0.5 else ""
    return box(f"meter {health} {classes}").style(f"--share: {share:.0%}")


def figure(label: str, value: str, note: str = "", classes: str = "") -> None:
    with text(label, f"figure {classes}"):
        text(value, tag="b")
        if note:
            text(note)


def table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> None:
    with box(tag="table"), box(tag="tbody"):
        for tag, cells in (("th", headings), *(("td", row) for row in rows)):
            with box(tag="tr"):
                for cell in cells:
                    text(cell, tag=tag)


@contextmanager
def fold(summary: str, *, is_open: bool = False) -> Iterator[ui.element]:
    """Something tucked away until it is asked for."""
    with box("fold", "details", open=is_open or None) as details:
        text(summary, tag="summary")
        yield details


def complain(error: NavalError | str) -> None:
    ui.notify(capitalised(str(error)), position="top", classes="complaint", timeout=6000)


def forgiving(action: Callable[..., Any], *arguments: Any) -> Callable[[], Any]:
    """A handler that shows the DM's mistakes, and leaves the page as it was."""

    client = ui.context.client

    async def finish(work: Awaitable[Any]) -> None:
        with client:  # By the end, the button that began it may be gone.
            try:
                await work
            except NavalError as error:
                complain(error)

    def handle() -> Any:
        try:
            result = action(*arguments)
        except NavalError as error:
            return complain(error)
        return finish(result) if inspect.iscoroutine(result) else result

    return handle


def titled(key: str) -> str:
    """'first_mate' as 'First mate'."""
    return capitalised(key.replace("_", " "))


class Region:
    """Part of a page that is built afresh only when what it shows has changed."""

    def __init__(self, classes: str = "", tag: str = "div", **attributes: Any) -> None:
        self.element = box(classes, tag, **attributes)
        self._shown: object = _UNSHOWN

    def show(self, content: object, build: Action) -> None:
        if content != self._shown:
            self._shown = content
            self.rebuild(build)

    def rebuild(self, build: Action) -> None:
        with self.element.clear():
            build()


class Sheet:
    """A page's one dialog."""

    def __init__(self) -> None:
        self._dialog = ui.dialog().props("transition-duration=0 no-refocus")

    @contextmanager
    def open(self, title: str, classes: str = "") -> Iterator[None]:
        with self._dialog.clear(), box(f"sheet {classes}"):
            with box("sheet-head"):
                text(title, tag="h2")
                button("Close", self.close, "icon quiet", icon="close")
            with box("sheet-body"):
                yield
        self._dialog.open()

    @property
    def is_open(self) -> bool:
        return bool(self._dialog.value)

    def close(self) -> None:
        self._dialog.close()
