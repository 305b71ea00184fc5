"""Forms that the browser holds until they are sent, so typing never waits for the server.

Values arrive as the strings that were typed, for the same parsers that read scenario files.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from nicegui import events, ui

from naval_app.table.widgets import box, complain, control, forgiving, text, titled

Values = dict[str, str]
Options = Iterable[str] | Mapping[str, str]
PRESSED = "pressed"
"""Holds the value of the button that sent the form, if it has one."""


def form(send: Callable[[Values], Any], classes: str = "", *, live: bool = False) -> ui.element:
    """A live form is also sent whenever one of its fields changes."""

    def receive(event: events.GenericEventArguments) -> Any:
        return forgiving(send, {key: str(value).strip() for key, value in event.args.items()})()

    element = box(f"form {classes}", "form", autocomplete="off")
    for event in ("submit.prevent", "change") if live else ("submit.prevent",):
        element.on(event, receive, js_handler="(event) => emit(naval.values(event))")
    return element


def submit(
    label: str, classes: str = "primary", value: str = "", key: str | None = None
) -> ui.element:
    named = {"name": PRESSED, "value": value} if value else {}
    return control(label, classes, "button", type="submit", data_key=key, **named)


def _labelled(label: str, classes: str) -> ui.element:
    with box(f"field {classes}", "label") as field:
        text(label, tag="span")
    return field


def entry(
    label: str, name: str, value: object = None, classes: str = "", **attributes: Any
) -> None:
    with _labelled(label, classes):
        shown = "" if value is None else str(value)
        box(tag="input", name=name, defaultValue=shown, aria_label=label, **attributes)


def number(
    label: str, name: str, value: object = None, classes: str = "", **attributes: Any
) -> None:
    entry(label, name, value, f"narrow {classes}", type="number", **attributes)


def passage(label: str, name: str, **attributes: Any) -> None:
    with _labelled(label, "wide"):
        box(tag="textarea", name=name, aria_label=label, spellcheck="false", **attributes)


def choice(
    label: str,
    name: str,
    options: Options,
    value: object = None,
    classes: str = "",
    **attributes: Any,
) -> None:
    named = options if isinstance(options, Mapping) else {word: titled(word) for word in options}
    with _labelled(label, classes), box(tag="select", name=name, aria_label=label, **attributes):
        for key, words in named.items():
            text(words, tag="option", value=key, defaultSelected=key == str(value) or None)


def switch(label: str, name: str, is_on: bool, hint: str | None = None) -> None:
    """Its value is 'on' or 'off'."""
    with box("switch", "label", title=hint):
        box(tag="input", type="checkbox", name=name, defaultChecked=is_on)
        text(label, tag="span")


def given(values: Values) -> Values:
    return {key: value for key, value in values.items() if value}


def changed(values: Values, before: Mapping[str, object]) -> Values:
    """Only what the DM altered, so that a form sets nothing else back."""
    return {key: value for key, value in given(values).items() if value != written(before.get(key))}


def written(value: object) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


def file_button(
    label: str, take: Callable[[str, bytes], Any], most_bytes: int, classes: str = ""
) -> None:
    """Calls `take` with the chosen file's name and content."""

    async def receive(event: events.UploadEventArguments) -> None:
        content = await event.file.read()
        upload.reset()
        if inspect.iscoroutine(work := forgiving(take, event.file.name, content)()):
            await work

    too_large = f"that file is larger than {most_bytes // 2**20} MB."
    with box("file-button"):
        upload = ui.upload(
            auto_upload=True,
            max_file_size=most_bytes,
            on_upload=receive,
            on_rejected=lambda: complain(too_large),
        )
        opener = control(label, classes, "button", type="button", data_icon="upload_file")
        opener.on("click", js_handler="(event) => naval.pickFile(event)")
