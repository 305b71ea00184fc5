"""TAX: the crew's share of what a party gains, worked out exactly in copper pieces."""

from __future__ import annotations

import re
from decimal import Decimal

from naval_env.errors import NavalError
from naval_env.files.document import quoted, within
from naval_env.files.values import parse_number

COPPERS = {"sp": 10, "gp": 100}
DEFAULT_WAGE = 3
"""TAX-3: silver pieces a day."""
PER_HUNDRED_GOLD = 100 * COPPERS["gp"]
MAX_PEOPLE = 100_000

Amount = int | float | str | Decimal


def parse_coppers(value: object, coin: str, *, signed: bool = False) -> int:
    """An amount of that coin, such as 2.5 or '1,000 gp', in coppers."""
    number = r"[+-]?(?:\d{1,3}(?:,\d{3}){1,3}|\d{1,12})(?:\.\d{1,12})?"
    found = re.fullmatch(rf"({number})\s*(?:{coin})?", str(value).strip().lower())
    if not found:
        raise NavalError(f"expected an amount in {coin}, such as 3 or 2.5, not {quoted(value)}.")
    coppers = Decimal(found[1].replace(",", "")) * COPPERS[coin]
    if coppers != int(coppers):
        raise NavalError(f"{found[1]} {coin} is not a whole number of copper pieces.")
    if coppers < 0 and not signed:
        raise NavalError(f"{found[1]} {coin} is out of range: it cannot be less than 0.")
    return int(coppers)


def in_gold(coppers: int) -> Decimal:
    return Decimal(coppers) / COPPERS["gp"]


class CrewTax:
    """A running account. `crew` is all the ships' crew sizes added up, and `wage` is in sp."""

    def __init__(self, crew: int | str, party: int | str, wage: Amount = DEFAULT_WAGE) -> None:
        with within("crew"):
            berths = parse_number(crew, 0, MAX_PEOPLE)
        with within("party"):
            self.hands = max(berths - parse_number(party, 0, MAX_PEOPLE), 0)  # TAX-1, TAX-3
        with within("wage"):
            self._payroll = self.hands * parse_coppers(wage, "sp")
        self._net = self._withheld = 0

    @property
    def payroll(self) -> Decimal:
        """TAX-1: gp a day."""
        return in_gold(self._payroll)

    @property
    def rate(self) -> Decimal:
        """TAX-2, TAX-3: gp withheld from every 100."""
        return in_gold(min(self._payroll, PER_HUNDRED_GOLD))

    @property
    def net(self) -> Decimal:
        """Gains less losses so far, in gp, before tax."""
        return in_gold(self._net)

    @property
    def withheld(self) -> Decimal:
        """All the tax so far, in gp."""
        return in_gold(self._withheld)

    def add(self, gold: Amount) -> Decimal:
        """TAX-3: enter a gain in gp, or a loss below 0. Returns the gp to withhold from it."""
        with within("gold"):
            self._net += parse_coppers(gold, "gp", signed=True)
        owed = self._net * min(self._payroll, PER_HUNDRED_GOLD) // PER_HUNDRED_GOLD
        due = max(owed - self._withheld, 0)
        self._withheld += due
        return in_gold(due)


def crew_tax(crew: int | str, party: int | str, wage: Amount, gold: Amount) -> Decimal:
    """The tax in gp on one gain of `gold` gp, at a wage of `wage` sp a day."""
    return CrewTax(crew, party, wage).add(gold)
