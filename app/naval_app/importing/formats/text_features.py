"""Lines of Markdown or pasted text, and the traits and actions in them."""

from __future__ import annotations

import re
from dataclasses import dataclass

from naval_app.importing.actions import legendary_points_in
from naval_app.importing.effects import ATTACK
from naval_app.importing.formats.markup import without_html
from naval_app.importing.repertoire import offers_choice
from naval_app.importing.sheet import MAX_FEATURE_TEXT, Feature, Section, Sheet
from naval_app.importing.spells import SPELL_LIST
from naval_app.importing.wording import pattern, prose, regular, sentences

_HEADINGS = {f"{section}{s}": section for section in Section for s in ("", "s")} | {
    "special traits": Section.TRAIT,
    "special abilities": Section.TRAIT,
}
_TAG = pattern(r"</?(?:p|div|br|table|td|h\d|strong|em|b|i|span)\b[^<>]{0,200}>|&(?:\w+|#\d+);")
_FURNITURE = pattern(
    r"[\W_]*|\{\{\S*|\\(?:page|column)\w*|```\w*|(?:\d+ )?system reference document.*"
)
_LEAD = re.compile(r"[> ]*(#*) ?(?:[-+*\u2022] (?!\d+(?:[),]| to hit)))?")
"""Quoting, a heading's marks or a bullet, but not the end of '(1d6 + 2)' on a new line."""
_BOLD = re.compile(r"[*_]{2,3}[^*_]{1,80}[*_]{2,3}")
_RUN_ON = re.compile(
    r" (?=(?:Armor Class|AC) \d"
    r"|(?:Tiny|Small|Medium|Large|Huge|Gargantuan) [\w ()]{3,40},[\w ]{3,30} A[Cr])"
)
_TITLE = re.compile(
    r"(?P<name>[^\W_][\w'/&,:! -]{0,60}?)(?P<limits> ?\([^()]{1,90}\)| ?\[[^\[\]]{1,90}\])?"
    r" ?(?P<stop>[.:!?]) +(?=\S)"
)
_MINOR = {"of", "the", "and", "or", "a", "an", "in", "to", "with", "from", "on", "for", "by", "at"}
_NEVER_TITLES = pattern(r"(?:hit|miss|failure|success|trigger|response|the|it|if|at|on|a|each)\b")
_ASIDE = pattern(r"description|variant ?:[^.]*")
_LIMITED = pattern(r"recharge|/day|costs? \d")
_HEADER_LINE = pattern(
    r"(?:armou?r class|ac|hit points|hp|speed|initiative|saving throws|saves|skills|senses|gear"
    r"|languages|challenge|cr|proficiency bonus|(?:damage |condition )?(?:immun|resist|vulner)\w+"
    r"|str|dex|con|int|wis|cha)\b(?! [a-z]+\.)"
)


@dataclass(frozen=True)
class Line:
    text: str
    heading: bool = False
    bold: bool = False
    """It begins with a phrase in bold."""
    apart: bool = False
    """A blank line comes before it."""


def to_lines(text: str) -> list[Line]:
    """Without Markdown's marks, blank lines and page furniture."""
    text = regular(without_html(text) if _TAG.search(text) else text)
    if "\n" not in text:
        text = _broken_up(text[: 10 * MAX_FEATURE_TEXT])
    raws = text.split("\n")
    lines, apart = [], False
    for raw, following in zip(raws, [*raws[1:], ""], strict=True):
        lead = _LEAD.match(raw)
        rest = raw[lead.end() :] if lead else raw
        words = re.sub(r"!?\[([^\[\]]{0,200})\]\([^()]{0,500}\)", r"\1", rest)
        words = " ".join(re.sub(r"\||::", " ", re.sub(r"[*_\\]", "", words)).split()).rstrip("# ")
        is_page_number = words.isdigit() and following.lower().startswith("system reference")
        if is_page_number or _FURNITURE.fullmatch(words) or _FURNITURE.fullmatch(rest):
            apart |= not words
            continue
        heading = bool(lead and lead[1]) or (
            following in ("-", "=" * len(following)) and bool(following)
        )
        lines.append(Line(words, heading, bool(_BOLD.match(rest)), apart))
        apart = False
    return lines


def _broken_up(text: str) -> str:
    """A paste that has lost its line ends."""
    text = _RUN_ON.sub("\n", text)
    text = re.sub(r"(?<=[.)]) ((?:Bonus |Legendary )?Actions|Reactions|Traits) ", r"\n\1\n", text)
    return re.sub(r"(?<=[.)]) (?=[A-Z][\w' ]{2,30}(?: \([^()]{1,40}\))?\. )", "\n", text)


def _section(line: Line) -> Section | None:
    return _HEADINGS.get(re.sub(r" ?\(.*|[.:]$", "", line.text[:60].lower()))


def _title(lines: list[Line], index: int, after_stop: bool) -> re.Match[str] | None:
    """The name that a trait or an action begins with, if one begins on this line."""
    line = lines[index]
    joined = _joined(
        [line.text[:200], *(other.text[:200] for other in lines[index + 1 : index + 2])]
    )
    found = _TITLE.match(joined)
    if not found or found.end("name") > len(line.text) or SPELL_LIST.match(joined):
        return None
    if legendary_points_in(line.text[:40]) or line.text.startswith("DC "):
        return None
    name, is_limited = found["name"], _LIMITED.search(found["limits"] or "")
    if found["stop"] == ":" and name.lower() == "variant":
        return _TITLE.match(joined.replace(":", " ", 1))
    if ATTACK.match(joined) or (_NEVER_TITLES.match(name) and not line.bold and not name.istitle()):
        return None
    attacks = ATTACK.match(joined, found.end())
    if attacks or name.lower() == "multiattack" or (is_limited and after_stop):
        return found
    if found["stop"] == ":" and (_NEVER_TITLES.match(name) or "saving throw" in name.lower()):
        return None
    words = name.split()
    capitals = all(word[0].isupper() or word[0].isdigit() or word in _MINOR for word in words)
    is_name = line.bold or (capitals and len(words) <= 6) or (len(words) <= 3 and joined.islower())
    if found["stop"] == ":" and re.search("(?i)failure|success", name):
        return None
    return found if is_name and (after_stop or line.bold) and not name.isdigit() else None


def _joined(texts: list[str]) -> str:
    """Lines as one text, mending the words that a line's end broke."""
    text = "\n".join(texts)
    text = re.sub(r"(?<=\d-)\n|(?<=foot-)\n", "", text)
    return re.sub(r"(?<=[A-Za-z]) ?-\n(?=[a-z])", "", text).replace("\n", " ")


def body_start(lines: list[Line]) -> int:
    """Where the traits and actions begin."""
    rated = False
    for index, line in enumerate(lines):
        if _HEADER_LINE.match(line.text):
            rated |= line.text.lower().startswith(("challenge", "cr"))
        elif _section(line) or (
            (title := _title(lines, index, True)) and _is_sure(title, line, rated)
        ):
            return index
    return len(lines)


def _is_sure(title: re.Match[str], line: Line, rated: bool) -> bool:
    """Above the challenge rating, a short line may be the end of the one before."""
    is_action = ATTACK.search(line.text) or title["name"].lower() == "multiattack"
    return rated or line.bold or len(line.text) > 40 or bool(is_action)


def read_features(lines: list[Line], sheet: Sheet) -> None:
    loose: list[str] = []
    section, entries, current = Section.TRAIT, [], loose
    for index, line in enumerate(lines):
        if (heading := _section(line)) is not None:
            section, current = heading, loose
            sheet.legendary_points = sheet.legendary_points or legendary_points_in(line.text)
        elif line.heading or _ASIDE.fullmatch(line.text) or _is_lore(line, sheet):
            rest = _joined([other.text for other in lines[index:]])
            sheet.notes.leave_out("After the stat block", prose(rest[:300]) * ("." in rest))
            break
        elif _title(lines, index, _has_stopped(current) or current is loose or line.apart):
            current = [line.text]
            entries.append((section, current, _title(lines, index, True)))
        else:
            current.append(line.text)
    intro = prose(_joined(loose))
    sheet.legendary_points = legendary_points_in(intro) or sheet.legendary_points
    unnamed = (one for one in sentences(intro) if not re.search("(?i)legendary|expend", one))
    sheet.notes.leave_out("Under no name", " ".join(unnamed))
    for section, texts, title in entries:
        # In a bestiary, the next monster's heading can follow with no mark to show it.
        while len(texts) > 1 and not _has_stopped(texts[-1:]) and _is_heading(texts):
            texts.pop()
        text = _joined(texts)
        sheet.notes.leave_out("A long text's end", prose(text[MAX_FEATURE_TEXT:][:300]))
        if title:
            _add(sheet, section, text[: title.start("stop")], text[title.end() : MAX_FEATURE_TEXT])


def _has_stopped(texts: list[str]) -> bool:
    """A list of spells has no full stop."""
    if not texts or texts[-1].endswith((".", ":", ".)", '."', "!")):
        return True
    return any(SPELL_LIST.search(text) for text in texts[-3:]) and not texts[-1].endswith(",")


def _is_heading(texts: list[str]) -> bool:
    is_short = len(texts[-1].split()) <= 4 and texts[-1][:1].isupper() and "," not in texts[-1]
    return is_short and ":" not in texts[-1] and not texts[-2].endswith((",", ":"))


def _is_lore(line: Line, sheet: Sheet) -> bool:
    """'A giant shark is 30 feet long...'"""
    about = rf"(?i)(?:an? )?{re.escape(sheet.name)}s? (?:is|are)\b"
    return bool(sheet.name) and line.apart and bool(re.match(about, line.text))


def _add(sheet: Sheet, section: Section, name: str, text: str) -> None:
    feature = Feature(section, name, text)
    last = sheet.features[-1] if sheet.features else None
    words = set(feature.name.lower().split())
    if (
        last
        and last.section == section
        and offers_choice(last)
        and words & {*last.name.lower().split()}
    ):
        last.text += f"\n{feature.name}. {feature.text}"
        return
    # Many typed stat blocks have no heading over their actions.
    if section == Section.TRAIT and (
        ATTACK.match(feature.text) or (last and last.section == Section.ACTION)
    ):
        feature.section = Section.ACTION
    sheet.add(feature)
