"""Text that names other actions, such as 'makes one Bite attack and two Claw attacks'."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from naval_app.importing.wording import COUNT, TIMES, count_of, pattern, sentences, shortened

MOST_ROUTINES = 8
_VERB = pattern(
    rf"\b(?:makes?|uses?|attacks?(?= with| once| twice| \w+ times))\b|{COUNT}(?= (?:\w+ )?attacks)"
)
_JOINS_ON = pattern(r"\b(?:then|also|in addition|additionally)\b|^if (?:that|the|this) attack hits")
_REPLACES = pattern(r"(?:each of which it can )?\breplace (?P<old>.{0,80}?)\bwith (?P<new>.*)")
_IN_PLACE = pattern(r"^(?P<new>.*)\b(?:in place of|instead of)\b(?P<old>.*)")
_ONLY_ONE = pattern(r",? only one of which\b(?P<name>.*)")
_ALL_DIFFERENT = pattern(r",? each (?:one )?with a different weapon")
_PROVISO = pattern(r",? or (?:it )?makes [^,]{0,80} if (?!available|it can)[^,]*")
_CASTS = pattern(r",? (?:and|or) casts\b.*")
_EXTRA_ATTACK = pattern(r",? instead of once.*")
_ROLLED = pattern(r"\b(\d)d(\d)\b")
_SPELL = pattern(r" to cast [^.,]*?(?= or \(|[.,]|$)")
_GRAMMAR = set(
    re.findall(
        r"\S+",
        "attack attacks with its his her their the melee ranged weapon weapons spell other it can"
        " using in any combination either to of if available then also against same target form"
        " make makes use uses each a an more additional times up",
    )
)


@dataclass(frozen=True)
class Slot:
    """So many uses of any one of `names`. With none named, of whichever attack fits `mode`."""

    count: int = 1
    names: tuple[str, ...] = ()
    mode: str = ""
    strange: tuple[str, ...] = ()
    """Words that may be the name of an action that the stat block lacks."""
    is_attack: bool = False
    rank: int = 0
    """Of unnamed attacks, 0 is the strongest."""
    barred: tuple[str, ...] = ()


Routine = tuple[Slot, ...]


@dataclass
class Routines:
    """The ways in which one text lets a creature spend an action."""

    choices: list[Routine] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    disagreements: list[str] = field(default_factory=list)


def _stem(word: str) -> str:
    return re.sub(r"(?<=...)(?:ves|es|s|e|f)$", "", word)


class RoutineReader:
    def __init__(self, names: Iterable[str]) -> None:
        """Multiattack says 'claws' for Claw, and 'fist' for Rotting Fist."""
        wordings = {name: tuple(map(_stem, re.findall(r"\w+", name.lower()))) for name in names}
        uses = Counter(word for words in wordings.values() for word in set(words))
        grammar = set(map(_stem, _GRAMMAR))
        self._names: dict[tuple[str, ...], str] = {
            (word,): name
            for name, words in wordings.items()
            for word in words
            if uses[word] == 1 and len(word) > 2 and word not in grammar
        }
        self._names |= {words: name for name, words in reversed(wordings.items()) if words}

    def _tokens(self, text: str) -> list[tuple[str, bool]]:
        """Each word, or action's name, and whether it is a name."""
        words = re.findall(r"\w+|,", text.lower())
        stems, tokens, start = list(map(_stem, words)), [], 0
        while start < len(words):
            lengths = (n for n in range(6, 0, -1) if tuple(stems[start : start + n]) in self._names)
            length = next(lengths, 0)
            name = self._names.get(tuple(stems[start : start + length]))
            tokens.append((name, True) if name else (words[start], False))
            start += length or 1
        return tokens

    def _named(self, text: str) -> tuple[str, ...]:
        return tuple(word for word, is_name in self._tokens(text) if is_name)

    def read(self, text: str) -> Routines:
        routines = Routines()
        for sentence in sentences(text)[:MOST_ROUTINES]:
            self._read_sentence(sentence, routines)
            del routines.choices[MOST_ROUTINES:]
        routines.unread += sentences(text)[MOST_ROUTINES:]
        return routines

    def _read_sentence(self, sentence: str, routines: Routines) -> None:
        # A spell's name must not pass for an action's, as Acid Arrow would for Acid Breath.
        sentence = _SPELL.sub("", _EXTRA_ATTACK.sub(".", sentence))
        if swap := _REPLACES.search(sentence) or _IN_PLACE.search(sentence):
            if re.search(r"\bmakes\b", sentence[: swap.start()], re.IGNORECASE):
                self._read_sentence(sentence[: swap.start()], routines)
            if not self._swap(routines, swap["old"], swap["new"]):
                routines.unread.append(swap[0])
            return
        whole = sentence
        for unplayed in (_PROVISO, _CASTS):
            routines.unread += [found.lstrip(", ") for found in unplayed.findall(sentence)]
            sentence = unplayed.sub("", sentence)
        if rolled := _ROLLED.search(sentence):
            usual = int(rolled[1]) * (int(rolled[2]) + 1) // 2
            sentence = sentence.replace(rolled[0], str(usual))
            routines.changed.append(f"{rolled[0]} attacks are played as {usual}")
        verb, joins_on = _VERB.search(sentence), routines.choices and _JOINS_ON.search(sentence)
        opening = sentence[: verb.start()].lower() if verb else ""
        doubtful = "can't" in opening or (opening.startswith("if ") and not joins_on)
        found = self._clauses(sentence[verb.start() :], routines) if verb and not doubtful else []
        if not found:
            routines.unread.append(whole)
            return
        if proviso := re.match(r"(?:if|in|while|when) [^,]*(?=,)", opening):
            routines.changed.append(f'"{proviso[0]}" is not checked')
        before = routines.choices
        routines.choices = [a + b for a in before for b in found] if joins_on else before + found

    def _clauses(self, text: str, routines: Routines) -> list[Routine]:
        if special := _ONLY_ONE.search(text) or _ALL_DIFFERENT.search(text):
            plain = self._clauses(text[: special.start()], routines)
            if not plain:
                return []
            slot = plain[0][0]
            if special.re is _ALL_DIFFERENT:
                return [tuple(replace(slot, count=1, rank=n) for n in range(min(slot.count, 6)))]
            once = self._named(special["name"])
            return [(replace(slot, count=slot.count - 1, barred=once), Slot(1, once))]
        reader = _SlotList(text)
        lists, total = reader.read(self._tokens(text))
        if lists and reader.passed_over(lists):
            routines.changed.append(
                f'only known actions and their counts are read from "{shortened(text)}"'
            )
        made = sum(slot.count for slot in lists[0]) if lists else 0
        for index, routine in enumerate(lists[1:], 1):
            # 'Two attacks: one bite and one claw or one spear' keeps its bite.
            shared = lists[0][:-1] + routine
            is_one = routine[0].count == 1 and not routine[0].mode
            if is_one and sum(slot.count for slot in shared) == total:
                lists[index] = shared
        if total and made < total:
            routines.disagreements.append(f"it speaks of {total} attacks, but lists {made}")
        return lists

    def _swap(self, routines: Routines, old: str, new: str) -> bool:
        """Add the routines in which `new` takes the place of `old`."""
        names, gone = self._named(new), self._named(old)
        stated = re.search(COUNT, old, re.IGNORECASE)
        count = count_of(stated[0]) if stated else 1
        swapped = []
        for routine in routines.choices:
            places = [
                index
                for index, slot in enumerate(routine)
                if slot.count >= count
                and slot.names != names
                and (not gone or {*gone} & {*slot.names})
            ]
            if places and names:
                index = places[0 if gone else -1]
                rest = replace(routine[index], count=routine[index].count - count)
                slots = (*routine[:index], rest, Slot(1, names), *routine[index + 1 :])
                swapped.append(tuple(slot for slot in slots if slot.count))
        routines.choices += swapped
        return bool(swapped)


class _SlotList:
    """Reads counts and names from left to right. 'Or' before a count or a verb starts afresh."""

    def __init__(self, text: str) -> None:
        self._any_mix = "combination" in text.lower()
        self._lists: list[list[Slot]] = [[]]
        self._open, self._joiner, self._total = False, "", 0
        self._strange: list[str] = []

    def read(self, tokens: list[tuple[str, bool]]) -> tuple[list[Routine], int]:
        """The routines, and the number of attacks that was announced before a list of them."""
        for (word, is_name), (following, _) in zip(tokens, [*tokens[1:], ("", False)], strict=True):
            if is_name:
                self._name(word)
            elif word in TIMES or (re.fullmatch(COUNT, word) and following == "times"):
                if not self._open:
                    self._count(1)
                self._change(count=count_of(word), is_attack=True)
            elif re.fullmatch(COUNT, word) and following not in ("feet", "ft", "foot"):
                self._count(count_of(word))
            elif word in ("a", "an") and self._joiner == "and":
                self._count(1)
            else:
                self._word(word)
        lists = (tuple(s for s in slots if s.names or s.is_attack) for slots in self._lists)
        return [slots for slots in lists if slots], self._total

    def passed_over(self, routines: list[Routine]) -> bool:
        """Whether a word went unread, apart from the names of attacks that the block lacks."""
        told = {
            word for slots in routines for slot in slots if not slot.names for word in slot.strange
        }
        return not told.issuperset(self._strange)

    def _change(self, **changes: object) -> None:
        if self._open:
            self._lists[-1][-1] = replace(self._lists[-1][-1], **changes)  # type: ignore[arg-type]

    def _count(self, count: int) -> None:
        slots = self._lists[-1]
        if self._joiner == "or":
            self._lists.append([])
        elif self._open and not slots[-1].names and self._joiner != "and":
            self._total = slots.pop().count
        self._lists[-1].append(Slot(count, is_attack=self._total > 0))
        self._open, self._joiner = True, ""

    def _name(self, name: str) -> None:
        slots = self._lists[-1]
        slot = slots[-1] if self._open else None
        if slot and slot.names and self._joiner == "and" and not self._any_mix:
            # 'Two attacks, with its bite and claws' is one of each.
            self._change(count=max(slot.count - 1, 1))
            slot = None
        if slot is None:
            slots.append(Slot(1, (name,)))
        elif name not in slot.names:
            self._change(names=(*slot.names, name))
        self._open, self._joiner = True, ""

    def _word(self, word: str) -> None:
        if word in ("and", "or"):
            self._joiner = word
        elif word in ("make", "makes", "use", "uses"):
            if self._joiner == "or":
                self._lists.append([])
            self._open, self._joiner = False, ""
        elif word in ("attack", "attacks"):
            self._change(is_attack=True)
        elif word in ("melee", "ranged"):
            self._change(mode=word)
        elif word != "," and word not in _GRAMMAR:
            self._strange.append(word)
            if self._open:
                self._change(strange=(*self._lists[-1][-1].strange, word))
