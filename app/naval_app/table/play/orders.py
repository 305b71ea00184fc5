"""Giving a person's orders: the options with their odds, refusals, and a PC's turn."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, repeat

from naval_app.session import Card, Option
from naval_app.table.play.combatant import open_combatant
from naval_app.table.play.desk import Aim, Desk
from naval_app.table.play.reasons import open_advice
from naval_app.table.widgets import Action, box, button, fold, text, titled
from naval_env import NavalError

_FORMATION = ("join", "leave", "command", "phalanx", "regroup", "split", "covering_fire")
_TUCKED_AWAY = (*_FORMATION, "surrender")
_A_PCS_OWN = ("use", "charge", "dodge", "disengage")
"""A player rolls these from a character sheet, and the DM enters what came of them."""
MOST_LISTED = 3
"""With more targets than this, an order asks which."""
MOST_BYSTANDERS = 12


def _grouped(options: Iterable[Option]) -> list[list[Option]]:
    groups: dict[str, list[Option]] = {}
    for option in options:
        groups.setdefault(option.label, []).append(option)
    return list(groups.values())


def _promise(option: Option) -> float:
    return (option.odds and option.odds.mean_damage) or 0


def _keys(has_primary: bool) -> Iterator[str | None]:
    return chain(["space"] * has_primary, "123456789", repeat(None))


def _choice(label: str, note: str, action: Action, key: str | None, classes: str = "") -> None:
    look = "primary" if key == "space" else ""
    with button(label, action, f"choice {look} {classes}", key=key):
        if note:
            text(note, tag="small")


def _option(desk: Desk, option: Option, key: str | None) -> None:
    if option.refusal is None:
        note = option.odds.text if option.odds else ""
        label = option.text.removesuffix(".")
        _choice(label, note, partial(desk.session.give, option.order), key)
        return
    with box("refusal"):
        with box("grow"):
            text(option.label if desk.aim and desk.aim.target else option.text, tag="b")
            text(f"{titled(option.refusal.text)} ({option.refusal.rule}).")
        if option.refusal.may_overrule:
            overrule = partial(desk.session.give, option.order, overrule=True)
            button("Overrule", overrule, "small danger")


def aimed_orders(desk: Desk, aim: Aim) -> None:
    keys = _keys(has_primary=True)
    groups = _grouped(aim.options) if aim.target else [[option] for option in aim.options]
    refused = [head for head, *_ in groups if head.refusal]
    with box("options"):
        for head, *parts in groups:
            if not head.refusal:
                _option(desk, head, next(keys))
            if parts and not head.refusal:
                with box("chips parts"):
                    text("or at her", "faded", "span")
                    for part in parts:
                        _part(desk, aim, part)
        if refused:
            with fold("Not allowed", is_open=len(refused) == len(groups)), box("stack"):
                for option in refused:
                    _option(desk, option, None)
    with box("row"):
        button("Back", partial(desk.take_aim, None), "quiet", key="esc")
        if aim.target:
            edit = partial(open_combatant, desk, aim.target.agent)
            button("Damage, heal or change it", edit, "quiet", key="e")


def _part(desk: Desk, aim: Aim, option: Option) -> None:
    if option.refusal:
        why_not = partial(desk.take_aim, Aim(aim.title, [option], aim.target))
        button(option.part, why_not, "small refused", hint=option.refusal.text)
    else:
        chance = f" {option.odds.chance:.0%}" if option.odds else ""
        button(option.part + chance, partial(desk.session.give, option.order), "small")


def _list(desk: Desk, options: Sequence[Option], keys: Iterator[str | None]) -> None:
    for group in _grouped(options):
        if len(group) <= MOST_LISTED:
            for option in group:
                _option(desk, option, next(keys))
            continue
        label = f"{group[0].label}\u2026"
        if _promise(group[0]):
            _option(desk, group[0], next(keys))
            label = f"{group[0].label} at another\u2026"
        which = partial(desk.take_aim, Aim(group[0].label, group))
        _choice(label, f"{len(group)} to choose from", which, next(keys))


def open_orders(desk: Desk, actor: Card) -> None:
    session, is_battle = desk.session, desk.view.game == "battle"
    is_pc, options = actor.kind == "pc", session.options()
    rest = next((option for option in options if is_battle and option.kind == "pass"), None)
    moves = [option for option in options if option.square]
    others = [option for option in options if option is not rest and not option.square]
    others.sort(key=_promise, reverse=True)
    hidden = (*_TUCKED_AWAY, *(_A_PCS_OWN if is_pc else ())) if is_battle else ()
    shown = [option for option in others if option.kind not in hidden]
    has_attack = bool(shown) and _promise(shown[0]) > 0 and not moves and not is_pc
    must_flee = bool(shown) and shown[0].kind == "flee"
    if moves:
        where = "for her bow" if actor.kind == "vessel" else "to move to"
        text(f"Click a green {'square' if is_battle else 'hex'} {where}.", "lead")
    with box("options"):
        if is_pc and (duty := session.last_duty()) and not duty.refusal:
            _choice(f"Again: {duty.text}", duty.odds.text if duty.odds else "", session.again, "a")
        with box("option-grid" if is_pc or (len(shown) > 4 and not is_battle) else "stack"):
            _list(desk, shown, _keys(has_attack or must_flee))
        if is_pc:
            _bystanders(desk, actor)
        if moves and not is_battle:
            with fold("Or pick a course"), box("stack"):
                _list(desk, moves, repeat(None))
        if tucked := [option for option in others if option.kind in hidden]:
            with fold("More orders"), box("stack"):
                _list(desk, tucked, repeat(None))
    with box("row"):
        if desk.takes_over:
            button("Back", partial(desk.take_over, False), "quiet", key="esc")
        button("Suggest", partial(open_advice, desk), "quiet", icon="lightbulb", key="w")
        if is_battle and not moves:
            hint = "The orders that are not on offer, and the rule that each would break"
            button("Why not\u2026", partial(_show_refused, desk), "quiet", key="n", hint=hint)
        if not is_pc and not desk.takes_over:
            button("Play it for me", session.play_turn, "quiet", key="t")
    if rest:
        look = "big" if moves or has_attack or must_flee else "big primary"
        finish = session.done if is_pc else partial(session.give, rest.order)
        button(rest.label, finish, look, key="d")


def _show_refused(desk: Desk) -> None:
    if not (refused := desk.session.refused_options()):
        raise NavalError("click a square or a target to see why it is not allowed.")
    desk.take_aim(Aim("against the rules", refused))


def _bystanders(desk: Desk, actor: Card) -> None:
    """Those whom a PC is likeliest to have hurt or healed. Anyone else is a click on the map."""

    def rank(card: Card) -> int | None:
        is_hostile, is_piece = card.side != actor.side, card.deck == card.agent
        if is_hostile and (card.deck == actor.deck or card.kind == "monster"):
            return 0
        if card.kind == "pc" or card.agent == actor.deck:
            return 1
        return 2 if is_hostile and is_piece and card.kind != "boom" else None

    present = (card for card in desk.view.cards if card.deck and card.status in ("active", "down"))
    ranked = [(place, card) for card in present if (place := rank(card)) is not None]
    text("Damage, heal or condition", tag="h3")
    with box("chips bystanders"):
        for _, card in sorted(ranked, key=lambda pair: pair[0])[:MOST_BYSTANDERS]:
            button(card.name, partial(open_combatant, desk, card.agent), f"small sided {card.side}")
