"""What a session shows, as plain data. Every name in it is a user's text: show it as text."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from naval_env.battle.orders import Order


class Mode(StrEnum):
    MANUAL = "manual"
    PROPOSE = "propose"
    AUTOMATIC = "automatic"


class Prompt(StrEnum):
    """What the session is waiting for."""

    ORDER = "order"
    """A manual combatant's: `give`, `again` or `done`."""
    PROPOSAL = "proposal"
    """`accept` it, or `give` something else."""
    AUTOMATIC = "automatic"
    """The word to go on: `play_turn` or `advance`."""
    DICE = "dice"
    """`answer` the form, or `cancel`."""
    DECK_FIGHT = "deck_fight"
    """The turn of a ship that is off the engine: `end_deck_fight`, or `advance` a round."""
    ENDING = "ending"
    """`accept_ending`, or in a battle `play_on`."""
    OVER = "over"
    """Nothing. There is an `aftermath`, and the ship may `sail_on`."""


@dataclass(frozen=True)
class Seat:
    """Who plays a combatant."""

    mode: Mode = Mode.AUTOMATIC
    policy: str | None = None
    """Its difficulty. None takes its ship's, or else its side's."""
    own_dice: bool = False


@dataclass(frozen=True)
class Gauge:
    key: str
    """Its name in `edit`, `damage` and `heal`."""
    label: str
    value: int
    most: int | None = None


@dataclass(frozen=True)
class Guns:
    label: str
    arc: str
    mounts: int
    working: int
    loaded: int
    ready_in: int
    """Round ends until every working mount is loaded."""
    damage: str
    bonus: int
    normal_range: int
    long_range: int


@dataclass(frozen=True)
class Card:
    """One combatant. In a storm or a voyage, an officer, with only the first few fields.

    Someone aboard is named without their ship, as 'Pilot'.
    """

    id: int
    agent: str
    """Such as red_0_pilot: what every method takes as a name."""
    name: str
    side: str
    kind: str
    """vessel, monster, boom, officer, unit, pc or npc."""
    status: str
    seat: Seat
    policy: str
    """The one that plays it, wherever that comes from."""
    post: str = ""
    label: str = ""
    """Its class or stat block."""
    home: str = ""
    deck: str = ""
    """The agents that it belongs to and stands on. `deck` is empty while it is nowhere."""
    square: str = ""
    facing: str = ""
    hp: int = 0
    max_hp: int = 0
    ac: int = 0
    initiative: int | None = None
    arrives: int | None = None
    """While it is waiting: the round that it is due, or None if it must be called."""
    motive: str = ""
    flee_at: int = 0
    strike_at: int = 0
    morale: str = ""
    """steady, shaken or routed."""
    conditions: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    """Such as 'on fire', 'grappled' or 'submerged'."""
    living: int | None = None
    tokens: int | None = None
    """These two are a unit's, and the rest a vessel's."""
    crew: Gauge | None = None
    crew_quality: int | None = None
    speed: int | None = None
    parts: tuple[Gauge, ...] = ()
    guns: tuple[Guns, ...] = ()


@dataclass(frozen=True)
class Refusal:
    rule: str
    text: str
    may_overrule: bool


@dataclass(frozen=True)
class Odds:
    chance: float
    """Of a hit or a success, for each roll."""
    rolls: int
    damage: str = ""
    """The dice of one hit."""
    mean_damage: float | None = None
    """Of all the rolls together, before thresholds, resistance and raking."""
    text: str = ""


@dataclass(frozen=True)
class Option:
    """Something that the acting combatant might do."""

    order: Order | int
    """For `give`. Outside a battle it is an action's number."""
    kind: str
    label: str
    """A few words for a button. The target is left out."""
    text: str
    """In full: 'Fire cannons at the Dawn's sails'."""
    target: str = ""
    part: str = ""
    square: str = ""
    """Where a move ends: a ship's bow."""
    x: int | None = None
    y: int | None = None
    facing: str = ""
    odds: Odds | None = None
    refusal: Refusal | None = None


@dataclass(frozen=True)
class Roll:
    """One box on a form. Type the sum of the dice, without the bonus, unless `is_total`."""

    agent: str
    who: str
    label: str
    count: int
    sides: int
    bonus: int = 0
    against: int | None = None
    is_total: bool = False
    """A PC's check or save: the player's own total, with modifiers and any advantage."""
    if_hit: bool = False
    """Damage for the d20 above it. It is ignored on a miss, and its dice double on a 20."""
    hits_on: int | None = None
    """For an attack: the lowest face that hits."""


@dataclass(frozen=True)
class Form:
    title: str
    rolls: tuple[Roll, ...]


@dataclass(frozen=True)
class Entry:
    """A piece of the log: one ship's doings, a new round, or a change by the DM."""

    round: int
    text: str
    """To read aloud. It has no dice, and nobody's hit points."""
    details: tuple[str, ...] = ()
    """The full account, dice and all."""
    public: str = ""
    """What the players' view shows of it."""
    actor: str = ""
    side: str = ""
    kind: str = "play"
    """play, duty (officers' routine), heading (a new round), game (one begins) or edit."""
    step: int = 0
    """Its place in the history, for `reasons`. Those from `Session.latest` on are the newest."""


@dataclass(frozen=True)
class HouseRule:
    """A rule in force that is in neither rulebook, or a number that is not the usual one."""

    key: str
    label: str
    value: str
    usual: str
    """What `turn_off(key)` sets it to."""


@dataclass(frozen=True)
class StatBlock:
    """One creature or unit in a deck fight, to be played with miniatures."""

    card: Card
    creature_hp: int
    modifiers: dict[str, int]
    saves: dict[str, int]
    actions: tuple[str, ...]


@dataclass(frozen=True)
class DeckFight:
    ships: tuple[str, ...]
    """The agents whose decks are joined."""
    title: str
    off_engine: bool
    fighters: tuple[str, ...]
    outcomes: dict[str, str]
    """The keys that `end_deck_fight` takes, and their wording."""


@dataclass(frozen=True)
class View:
    """All that the DM sees."""

    title: str
    game: str
    within: tuple[str, ...]
    """The games that are waiting for this one, outermost first."""
    round: int
    round_name: str
    party: str | None
    prompt: Prompt
    acting: str | None
    stage: str
    """Such as move, action or legendary."""
    situation: str
    """The weather, or where the storm, the chase or the voyage stands."""
    cards: tuple[Card, ...]
    order: tuple[str, ...]
    """Agents in initiative order, with only those who take turns."""
    gauges: tuple[Gauge, ...]
    """The ship's figures in a storm or a voyage."""
    house_rules: tuple[HouseRule, ...]
    deck_fights: tuple[DeckFight, ...]
    form: Form | None
    ending: str
    may_play_on: bool
    may_undo: bool
    may_redo: bool


@dataclass(frozen=True)
class Sighting:
    """Another side's vessel, monster or boarders, as a lookout would report them."""

    agent: str
    name: str
    side: str
    kind: str
    deck: str
    square: str
    facing: str
    looks: str
    notes: tuple[str, ...]


@dataclass(frozen=True)
class PlayersView:
    """It holds no number or plan of the enemy's, and nobody who has yet to arrive."""

    title: str
    game: str
    round: int
    round_name: str
    party: str
    acting: str
    """A name to show."""
    situation: str
    cards: tuple[Card, ...]
    sightings: tuple[Sighting, ...]
    order: tuple[str, ...]
    """Names to show."""
    gauges: tuple[Gauge, ...]
    log: tuple[str, ...]


@dataclass(frozen=True)
class ShipAccount:
    name: str
    side: str
    fate: str
    crew: int
    crew_lost: int
    dead: tuple[str, ...]
    repair_gp: int
    repair_days: int
    crew_quality: int


@dataclass(frozen=True)
class Aftermath:
    """The bill, from the party's point of view."""

    ending: str
    ships: tuple[ShipAccount, ...]
    repair_gp: int
    """For those of the party's ships that are still theirs."""
    salvage_gp: int
    reputation: int
    hired_hands: int
    tax_gp: float
    """The crew's share of the salvage and of any other gold."""
    lines: tuple[str, ...]
    """All of it in words."""
