"""Pasting or uploading a monster, a ship or a character from another tool."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from nicegui import run, ui

from naval_app.importing import LIMITS, PASTED, Imported, content_text, import_text, list_names
from naval_app.importing.writing import HEADINGS, summary_lines
from naval_app.table.forms import file_button, form, passage, submit
from naval_app.table.widgets import Sheet, box, button, fold, forgiving, text
from naval_env.files.syntax import MEGABYTE

Take = Callable[[Imported], object]
FORMATS = "5e-database, Open5e, Improved Initiative, Foundry, 5etools, Markdown or plain text"


def is_seaworthy(imported: Imported) -> bool:
    speeds = imported.entry.get("swim") or imported.entry.get("fly")
    return imported.section == "ships" or (imported.section == "monsters" and bool(speeds))


def offer_import(sheet: Sheet, take: Take) -> None:
    async def read(source: str, content: str | bytes) -> None:
        # A whole bestiary takes seconds, and the table must not stall meanwhile.
        names = await run.io_bound(list_names, content, source)
        if len(names) == 1:
            await show(source, content, None)
            return
        with sheet.open(f"Which of these {len(names):,}?"):
            pick = partial(show, source, content)
            ui.select(
                names,
                label="Name",
                with_input=True,
                on_change=lambda event: forgiving(pick, event.value)(),
            ).props("outlined autofocus")

    async def show(source: str, content: str | bytes, name: str | None) -> None:
        _report(sheet, await run.io_bound(import_text, content, name, source), take)

    title = "Import a monster, a ship or a character"
    with sheet.open(title), form(lambda values: read(PASTED, values["text"])):
        passage("Paste a stat block", "text", rows=12, placeholder=FORMATS, data_focus=True)
        submit("Read it")
        file_button("Or choose a file", read, LIMITS.megabytes * MEGABYTE)


def _report(sheet: Sheet, imported: Imported, take: Take) -> None:
    figures, *actions = summary_lines(imported.summary)
    with sheet.open(imported.name):
        text(figures.removeprefix(f"{imported.name}: "), "lead")
        _listed(actions)
        for kind, heading in HEADINGS.items():
            if notes := getattr(imported.notes, kind):
                with fold(f"{heading} ({len(notes)})", is_open=kind != "assumed"):
                    _listed(notes)
        with box("row sheet-foot"):
            button("Use it", partial(take, imported), "primary")
            save = partial(ui.download.content, content_text([imported]), f"{imported.key}.yaml")
            button("Save as a content file", save, icon="download")


def _listed(lines: list[str]) -> None:
    with box(tag="ul"):
        for line in lines:
            text(line.strip(), tag="li")
