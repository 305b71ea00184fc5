"""Telling the dice: each d20 with its verdict, and the rolls that hang on it."""

from __future__ import annotations

from naval_env.battle.damage import DEATH_SAVE_DC
from naval_env.battle.events import EventKind, Purpose
from naval_env.battle.rolls import NATURAL_TWENTY
from naval_env.battle.terms import Kind, Preset
from naval_env.drawing.account import Account, Teller
from naval_env.drawing.wording import capitalised, d20_text, listed, roll_text, total
from naval_env.events import Event

# What a success and a failure read as. These interrupt play, so each begins a line.
_TRIALS = {
    Purpose.AMBUSH: ("{who} spring[s] an ambush", "{who} fail[s] to spring an ambush"),
    Purpose.REFLOAT: ("{who} work[s] at the sandbar", "{who} stay[s] aground"),
    Purpose.WHIRLPOOL: ("{who} ride[s] out the whirlpool", "{who} [is|are] held by the whirlpool"),
    Purpose.SHIP_SAVE: ("{who} hold[s] out against the magic", "{who} [is|are] caught by magic"),
}
# These belong to the sentence above them.
_STEPS = {
    Purpose.SAVE: ("{who} save[s]", "{who} fail[s] to save"),
    Purpose.CONCENTRATION: ("{who} keep[s] concentrating", "{who} lose[s] concentration"),
    Purpose.DOUSE: ("the bucket chain gains on it", "the bucket chain cannot put it out"),
    Purpose.APPROACH: ("{who} come[s] alongside", "{who} misjudge[s] the approach"),
    Purpose.CROSSING: ("{who} make[s] the leap", "{who} cannot get across"),
    Purpose.DEBRIS: ("{who} clear[s] the debris", "{who} strike[s] debris"),
    Purpose.REEF: ("{who} clear[s] the reef", "{who} strike[s] the reef"),
    Purpose.SANDBAR: ("{who} clear[s] the sandbar", "{who} touch[es] the sandbar"),
}
_PLAIN = ("{who} succeed[s] at {purpose}", "{who} fail[s] at {purpose}")


def passed(test: Event) -> bool:
    return total(test) >= test.against


def check_text(account: Account, test: Event, against: str = "DC") -> str:
    blessing, account.blessing = account.blessing, ""
    return f"{d20_text(test)}{blessing} against {against} {test.against}"


def _check(account: Account, test: Event) -> None:
    purpose = Purpose.numbered(test.detail)
    success, failure = (_TRIALS | _STEPS).get(purpose, _PLAIN)
    verdict = account.phrase(success if passed(test) else failure, test, purpose=purpose.text)
    write = account.begin if purpose in _TRIALS else account.note
    write(f"{verdict} ({check_text(account, test)}).", test.actor)
    if purpose in (Purpose.DEBRIS, Purpose.REEF, Purpose.WHIRLPOOL):
        if roll := account.take(EventKind.ROLL, Purpose.DAMAGE):
            account.add(_damage_text(account, roll), test.actor)


def _attack(account: Account, test: Event) -> None:
    is_check = test.detail == Purpose.RAM_CHECK
    verdict = "hit" if passed(test) and (is_check or test.natural > 1) else "miss"
    if test.natural == NATURAL_TWENTY and not is_check:
        verdict = "hit" if test.detail == Purpose.RAM_ATTACK else "critical hit"
    rolls = account.take_all(EventKind.ROLL, Purpose.DAMAGE)
    if rolls:
        verdict += ", " + " plus ".join(map(roll_text, rolls))
    if die := account.take(EventKind.ROLL, Purpose.RAM_DAMAGE):
        verdict += f", {roll_text(die)} for each 10 ft of speed"
    weapon = f"{capitalised(account.weapon)}: " if account.weapon else ""
    dice = check_text(account, test, "DC" if is_check else "AC")
    account.note(f"{weapon}{dice}: {verdict}.", account.target)
    account.rolled = sum(map(total, rolls)) if rolls else None


def _grapple(account: Account, thrown: Event) -> None:
    if fended := account.take(EventKind.TEST, Purpose.FEND_OFF):
        template = "{who} fend[s] off the grapnels" if passed(fended) else "the grapnels bite"
        winner, loser = (fended, thrown) if passed(fended) else (thrown, fended)
        dice = f"{d20_text(winner)} against {d20_text(loser)}"
        account.note(f"{account.phrase(template, fended)} ({dice}).", thrown.actor)


def _death_save(account: Account, test: Event) -> None:
    template = (
        "{who} cling[s] to life" if test.natural >= DEATH_SAVE_DC else "{who} [is|are] fading"
    )
    if test.natural == 1:
        template += " fast"
    account.begin(f"{account.phrase(template, test)} (death save: {d20_text(test)}).", test.actor)


def _morale(account: Account, test: Event) -> None:
    # A duel's natural 1 fails whatever the total.
    is_vessel = account.cast.agents[test.actor].kind == Kind.VESSEL
    fumbled = is_vessel and test.natural == 1 and account.battle.rules.morale_failure == Preset.DUEL
    verdict = "Morale holds" if passed(test) and not fumbled else "Morale fails"
    account.note(f"{verdict} ({check_text(account, test)}).", test.actor)


def _initiative(account: Account, first: Event) -> None:
    """A run of rolls, and the arrivals among them, as totals only."""
    cast, tests = account.cast, [first]
    arrivals: list[Event] = []
    while event := account.take(EventKind.TEST, first.detail) or account.take(EventKind.ARRIVED):
        (tests if event.kind == EventKind.TEST else arrivals).append(event)
    newcomers = {event.actor for event in (*tests, *arrivals)}

    def came_with_ship(event: Event) -> bool:
        home = cast.agents[event.actor].home
        return home != event.actor and home in newcomers

    for arrival in arrivals:
        if not came_with_ship(arrival):
            tell_arrival(account, arrival)
    tests.sort(key=total, reverse=True)
    leaders = [test for test in tests if not came_with_ship(test)]
    scores = ", ".join(f"{cast.name(test.actor)} {total(test)}" for test in leaders)
    account.note(f"Initiative: {scores}.")
    # INIT-3: in a fleet, those aboard follow their ship whatever they roll.
    for ship in leaders if account.battle.rules.officer_turns == Preset.DUEL else ():
        aboard = [t for t in tests if t is not ship and cast.agents[t.actor].home == ship.actor]
        if aboard:
            scores = ", ".join(f"{cast.role(test.actor)} {total(test)}" for test in aboard)
            account.note(f"Aboard {cast.name(ship.actor)}: {scores}.")


def tell_arrival(account: Account, event: Event) -> None:
    account.begin(account.phrase("{who} join[s] the battle at {square}.", event))


_TESTS: dict[int, Teller] = {
    Purpose.SHOT: _attack,
    Purpose.ATTACK: _attack,
    Purpose.RAM_ATTACK: _attack,
    Purpose.RAM_CHECK: _attack,
    Purpose.GRAPPLE: _grapple,
    Purpose.DEATH_SAVE: _death_save,
    Purpose.MORALE: _morale,
    Purpose.INITIATIVE: _initiative,
}


def tell_test(account: Account, test: Event) -> None:
    _TESTS.get(test.detail, _check)(account, test)


def _damage_text(account: Account, first: Event) -> str:
    rolls = [first, *account.take_all(EventKind.ROLL, first.detail)]
    account.rolled = sum(map(total, rolls))
    return f"Damage: {' plus '.join(map(roll_text, rolls))}."


def _damage(account: Account, roll: Event) -> None:
    text, rolled = _damage_text(account, roll), account.rolled
    account.note(text, account.target)
    account.rolled = rolled


def _burning(account: Account, roll: Event) -> None:
    account.begin(account.phrase("{who} burn[s]: {dice}.", roll, dice=roll_text(roll)), roll.actor)
    account.rolled = total(roll)


def _bless(account: Account, roll: Event) -> None:
    account.blessing = f" [{roll.natural} from bless]"


def _bystanders(account: Account, first: Event) -> None:
    faces = [roll.natural for roll in (first, *account.take_all(EventKind.ROLL, first.detail))]
    account.note(f"Others on deck are caught on a 1: d4 {listed(map(str, faces))}.")


def _recharge(account: Account, roll: Event) -> None:
    if charged := account.take(EventKind.RECHARGED):
        template, label = "{who} [has|have] {its} {label} again", charged.amount
    else:
        template, label = "{who} fail[s] to recharge", 0
    verdict = account.phrase(template, roll, label=account.cast.labels[label])
    account.begin(f"{verdict} ({roll_text(roll)}).")


def _mending(account: Account, roll: Event) -> None:
    account.note(f"Healing: {roll_text(roll)}.", account.target)


def _aside(account: Account, roll: Event) -> None:
    """A roll on a table, whose result is the next event."""
    text = f"{capitalised(Purpose.numbered(roll.detail).text)}: {roll_text(roll)}."
    about = account.untold[0].actor if account.untold else roll.actor
    account.note(text, about)


_ROLLS: dict[int, Teller] = {
    Purpose.DAMAGE: _damage,
    Purpose.FIRE_DAMAGE: _burning,
    Purpose.BLESS: _bless,
    Purpose.BYSTANDER: _bystanders,
    Purpose.RECHARGE: _recharge,
    Purpose.HEALING: _mending,
}


def tell_roll(account: Account, roll: Event) -> None:
    _ROLLS.get(roll.detail, _aside)(account, roll)
