"""Other tools' monsters and ships, as Naval's content. docs/importing.md describes the result."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from dataclasses import asdict, dataclass
from typing import Any

from naval_app.importing.creature import convert_creature
from naval_app.importing.formats import LIMITS, Found, find_all
from naval_app.importing.sheet import Notes
from naval_app.importing.vessel import Vehicle, convert_vehicle
from naval_app.importing.wording import key_for, regular
from naval_app.importing.writing import as_typed, note_lines, summary_lines
from naval_env.catalogue.content_files import check_content
from naval_env.content.library import FORMAT_VERSION, Library
from naval_env.errors import NavalError, suggestion
from naval_env.files.document import Document
from naval_env.files.syntax import as_yaml
from naval_env.files.values import MAX_NAME

__all__ = [
    "LIMITS",
    "PASTED",
    "Imported",
    "content_text",
    "import_all",
    "import_text",
    "list_names",
]

PASTED = "the pasted text"
_NAMES_SHOWN = 12


@dataclass(frozen=True)
class Imported:
    name: str
    section: str
    """'monsters', 'characters', 'crews' or 'ships'."""
    key: str
    """What a scenario calls it: its `class`."""
    definitions: dict[str, dict[str, Any]]
    """By section and key, as in a content file or a scenario. A ship's weapons come with it."""
    summary: dict[str, Any]
    notes: Notes

    @property
    def entry(self) -> dict[str, Any]:
        entry: dict[str, Any] = self.definitions[self.section][self.key]
        return entry

    @property
    def not_understood(self) -> list[str]:
        """All that will not be played as the source has it, the gravest first."""
        return [*self.notes.disagreements, *self.notes.left_out, *self.notes.changed]

    def report(self) -> str:
        """The summary and the notes, for a person."""
        return "\n".join([*summary_lines(self.summary), *note_lines(self.notes)])

    def as_json(self) -> dict[str, Any]:
        found = {"section": self.section, "key": self.key, "not_understood": self.not_understood}
        return self.summary | found | asdict(self.notes)


def list_names(text: str | bytes, source: str = PASTED) -> list[str]:
    """What there is to import. A name that comes twice is 'Name #2' the second time."""
    return list(_by_name(text, source))


def import_text(
    text: str | bytes, name: str | None = None, source: str = PASTED, section: str | None = None
) -> Imported:
    """The monster or ship in `text`, or of several the one called `name`.

    A creature goes under `section`: by default 'monsters', or 'characters' for a player's.
    Raises NavalError, which names `source`, if there is nothing of use in it.
    """
    found = _by_name(text, source)
    label = _pick(list(found), name, source)
    imported = _convert(found[label], label or name or "Monster", source, section)
    if f"{label} #2" in found:
        imported.notes.assumed.append(f"This is the first of that name. The next is '{label} #2'.")
    return imported


def import_all(
    text: str | bytes, source: str = PASTED, section: str | None = None
) -> tuple[list[Imported], list[str]]:
    """Everything that can be imported, and why each of the others cannot."""
    imported, refusals = [], []
    for label, found in _by_name(text, source).items():
        try:
            imported.append(_convert(found, label or "Monster", source, section))
        except NavalError as error:
            refusals.append(str(error))
    if not imported:
        raise NavalError(refusals[0])
    return imported, refusals


def content_text(imports: list[Imported]) -> str:
    """A content file that holds these, each under its notes."""
    sections: dict[str, list[str]] = {}
    for imported in imports:
        for section, entries in imported.definitions.items():
            notes = note_lines(imported.notes)[1:] if section == imported.section else []
            lines = [f"# {line}".rstrip() for line in notes] + as_yaml(entries, True).splitlines()
            sections.setdefault(section, []).extend(f"  {line}" for line in lines)
    body = (line for section, lines in sections.items() for line in (f"{section}:", *lines))
    text = "\n".join([f"version: {FORMAT_VERSION}", *body, ""])
    try:
        Document.parse(text, "the content file")
    except NavalError as error:
        raise NavalError(f"{error} Import fewer at a time, with --name.") from None
    return text


def _by_name(text: str | bytes, source: str) -> dict[str, Found]:
    named, seen = {}, Counter[str]()
    for found in find_all(text, source):
        name = " ".join(regular(found.name[:200]).split())[: MAX_NAME - 15].strip()
        name = name.title() if name.isupper() else name
        seen[key_for(name)] += 1
        named[name if seen[key_for(name)] == 1 else f"{name} #{seen[key_for(name)]}"] = found
    return named


def _folded(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if letter.isalnum())


def _pick(names: list[str], wanted: str | None, source: str) -> str:
    if len(names) == 1 and not (wanted and names[0]):
        return names[0]
    if wanted in names:
        return wanted
    alike = [name for name in names if _folded(wanted or "") in _folded(name)]
    exact = [name for name in alike if wanted and _folded(wanted) == _folded(name)]
    if exact:
        return exact[0]
    shown = alike or names
    listed = ", ".join(map(repr, shown[:_NAMES_SHOWN])) + ", ..." * (len(shown) > _NAMES_SHOWN)
    if not wanted:
        raise NavalError(f"{source}: it holds {len(names):,}. Pick one with --name: {listed}")
    hint = suggestion(wanted, map(str.lower, names))
    hint = hint if hint.startswith("Did") and not alike else f"There is {listed}."
    raise NavalError(f"{source}: nothing in it is called {wanted[:MAX_NAME]!r}. {hint}")


def _convert(found: Found, label: str, source: str, section: str | None) -> Imported:
    name, key = re.sub(r" #\d+$", "", label) or "Monster", key_for(label)
    try:
        sheet = found.read()
        sheet.name, definitions = name, {}
        if isinstance(sheet, Vehicle):
            section = "ships"
            entry, weapons, summary = convert_vehicle(sheet)
            definitions = {"weapons": as_typed(weapons)} if weapons else {}
        else:
            section = section or ("characters" if sheet.is_character else "monsters")
            entry, summary = convert_creature(sheet, section)
        # Without this, an entry with a built-in's name would only amend the built-in.
        definitions[section] = {key: {"like": "none", "name": name} | as_typed(entry)}
        check_content(Document(name, definitions, {}), Library())
    except NavalError as error:
        raise NavalError(f"{source}: {name}: {str(error).removeprefix(f'{name}: ')}") from None
    notes = Notes(
        **{kind: list(dict.fromkeys(lines)) for kind, lines in asdict(sheet.notes).items()}
    )
    summary = {"name": name, "format": found.format} | summary
    return Imported(name, section, key, definitions, summary, notes)
