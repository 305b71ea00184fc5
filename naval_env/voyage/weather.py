"""VOYAGE-6 to VOYAGE-11, VOYAGE-25 and VOYAGE-26: the wind, and the cantrip that changes it."""

from __future__ import annotations

from naval_env.compiler import rule
from naval_env.table import note
from naval_env.voyage.checks import secret_die
from naval_env.voyage.events import EventKind, Purpose, tell
from naval_env.voyage.hexes import turned
from naval_env.voyage.state import Voyage
from naval_env.voyage.terms import FACES, HOURS, Breeze, Season

PLAIN_HOUR = 2
"""VOYAGE-8: a storm that hits by then is in plain sight as the watch begins."""
REDRAWS = 10_000


@rule
def roll_after_storm(voyage: Voyage) -> None:
    """VOYAGE-10, VOYAGE-11."""
    sky, rules, season = voyage.sky, voyage.rules, voyage.setup.season
    result = secret_die(voyage, Purpose.AFTER_STORM, 6 if season == Season.SUMMER else 4)
    result -= season == Season.WINTER
    sky.hurricane = result <= rules.hurricane_up_to
    sky.storm_hour = 1 if sky.hurricane or result <= rules.storm_lasts_up_to else 0
    heavy = sky.storm_hour > 0 or result <= rules.heavy_after_up_to
    sky.wind.strength = Breeze.HEAVY if heavy else Breeze.LIGHT


@rule
def roll_strength(voyage: Voyage) -> None:
    """VOYAGE-6 to VOYAGE-8."""
    sky, rules, season = voyage.sky, voyage.rules, voyage.setup.season
    result = secret_die(voyage, Purpose.WIND, 6)
    result += 1 if season == Season.SUMMER else -2 if season == Season.WINTER else 0
    sky.wind.strength = Breeze.HEAVY if result <= rules.heavy_up_to else Breeze.LIGHT
    if result < rules.storm_below:
        if secret_die(voyage, Purpose.STORM_RISK, 6) <= rules.storm_below - result:
            sky.wind.strength = Breeze.HEAVY
            sky.wind.heading = secret_die(voyage, Purpose.STORM_HEADING, FACES) - 1
            sky.storm_hour = secret_die(voyage, Purpose.STORM_HOUR, HOURS)
    elif result > rules.light_up_to + 1 or (
        result > rules.light_up_to and secret_die(voyage, Purpose.CALM, 6) <= rules.calm_faces
    ):
        sky.wind.strength = Breeze.CALM


@rule
def roll_sky(voyage: Voyage) -> None:
    sky, last, rules = voyage.sky, voyage.last_sky, voyage.rules
    sky.wind = last.wind
    sky.storm_hour, sky.hurricane = 0, False
    if last.storm_hour > 0:
        roll_after_storm(voyage)
        return
    calm = last.wind.strength == Breeze.CALM
    if not calm or secret_die(voyage, Purpose.CALM, 6) > rules.calm_repeats:
        roll_strength(voyage)
    if sky.storm_hour == 0:
        face = secret_die(voyage, Purpose.SHIFT, 6)
        shift = int(face > 6 - rules.wind_shifts) - int(face <= rules.wind_shifts)
        sky.wind.heading = turned(sky.wind.heading, shift)


@rule
def is_plain_to_see(voyage: Voyage) -> bool:
    """Only a heavy wind hides a storm, and none brews straight after another."""
    sky = voyage.sky
    return (
        sky.wind.strength != Breeze.HEAVY
        or voyage.last_sky.storm_hour > 0
        or 0 < sky.storm_hour <= PLAIN_HOUR
    )


@rule
def foresee(voyage: Voyage) -> None:
    if not voyage.watch.foreseen and voyage.sky.storm_hour > 1:
        tell(voyage, EventKind.STORM_SEEN, 0, voyage.sky.storm_hour)
    voyage.watch.foreseen = True


@rule
def redraw_sky(voyage: Voyage) -> None:
    """Roll this watch's weather again, until it looks as it did."""
    if voyage.watch.foreseen:
        return
    sky = voyage.sky
    heading = sky.wind.heading
    for _ in range(REDRAWS):
        roll_sky(voyage)
        if sky.wind.heading == heading and not is_plain_to_see(voyage):
            return
    sky.wind.strength, sky.wind.heading, sky.storm_hour = Breeze.HEAVY, heading, 0


@rule
def wind_after(voyage: Voyage, turn: int, step: int) -> tuple[int, int]:
    """VOYAGE-26: the strength and heading with these changes on top of those sustained."""
    wind, spell = voyage.sky.wind, voyage.spell
    strength = min(max(wind.strength + spell.step + step, Breeze.CALM), Breeze.HEAVY)
    return strength, turned(wind.heading, spell.turn + turn)


@rule
def cast(voyage: Voyage, turn: int, step: int) -> None:
    spell, wind = voyage.spell, voyage.wind
    wind.strength, wind.heading = wind_after(voyage, turn, step)
    spell.turn, spell.step = turned(spell.turn, turn), spell.step + step
    caster = voyage.setup.caster
    note(voyage.table, EventKind.CAST, caster, wind.heading, wind.strength, spell.casts)
    if spell.casts > 0 and secret_die(voyage, Purpose.SUSTAIN, 6) <= spell.casts:
        voyage.sky.storm_hour = PLAIN_HOUR
        voyage.watch.conjured = voyage.watch.foreseen = True
        tell(voyage, EventKind.STORM_SEEN, 1, PLAIN_HOUR)
    spell.casts += 1


@rule
def end_spell(voyage: Voyage) -> None:
    spell = voyage.spell
    if spell.casts > 0:
        tell(voyage, EventKind.SPELL_ENDED)
    spell.casts = spell.turn = spell.step = 0
    voyage.wind = voyage.sky.wind
