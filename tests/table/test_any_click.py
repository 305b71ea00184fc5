"""Whatever is clicked, in whatever order, the page answers or says why not. It needs no browser."""

import asyncio
import os
import random
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from nicegui import Client, core
from nicegui.page import page

from naval_app.server.host import Host
from naval_app.table import readiness
from naval_app.table.builder.draft import Draft
from naval_app.table.builder.page import Builder
from naval_app.table.play.page import PlayPage
from naval_app.table.shelf import Encounters
from naval_env import parse_scenario
from naval_env.catalogue import scenario_text

pytestmark = pytest.mark.compiled

CLICKS = int(os.environ.get("NAVAL_CLICKS", "80"))
TYPED = ("", "3", "17", "45", "AD30", "-1", "Anne", "<b>")
SLOW = ("Forecast", "deadly")


def filled_in(form, draw):
    values = {}
    for field in form.descendants():
        props, alters = field.props, draw.random() < 0.25
        if field.tag == "select":
            options = [option.props for option in field if option.props["value"] not in SLOW]
            chosen = next((o for o in options if o.get("defaultSelected")), options[0])
            values[props["name"]] = (draw.choice(options) if alters else chosen)["value"]
        elif props.get("type") == "checkbox":
            values[props["name"]] = "on" if props["defaultChecked"] != alters else "off"
        elif field.tag in ("input", "textarea"):
            usual = props.get("defaultValue", "") or ("5" if props.get("required") else "")
            values[props["name"]] = (alters and draw.choice(TYPED)) or usual
    return values


async def click_anything(client, sheet, draw):
    elements = list(client.elements.values())
    within = {e.id for e in sheet._dialog.descendants()}
    reachable = [e for e in elements if (e.id in within) == sheet.is_open]
    docked = [e for e in reachable if any("dock" in a.classes for a in e.ancestors())]
    if not sheet.is_open and draw.random() < 0.5:
        reachable = docked if draw.random() < 0.6 else [e for e in elements if "chart" in e.classes]
    listening = [
        (element, listener)
        for element in reachable
        for listener in element._event_listeners.values()
        if listener.type.startswith(("click", "submit", "gesture")) and listener.handler
        if element.props.get("aria-label") not in SLOW
    ]
    element, listener = draw.choice(listening)
    sent = ()
    if listener.type == "gesture":
        start, end = ([draw.uniform(0, 1000), draw.uniform(0, 680)] for _ in range(2))
        agent, is_drag = draw.choice([None, draw.randrange(40), 0]), draw.random() < 0.2
        gesture = {"start": start, "end": end if is_drag else start, "isDrag": is_drag}
        sent = (SimpleNamespace(args=gesture | {"agent": agent}),)
    elif element.tag == "form":
        sent = (SimpleNamespace(args=filled_in(element, draw)),)
    with client:
        answer = listener.handler(*sent)
        if asyncio.iscoroutine(answer):
            await answer


def click_about(monkeypatch, seed, build):
    async def run():
        monkeypatch.setattr(core, "loop", asyncio.get_running_loop())
        client, draw = Client(page("/")), random.Random(seed)
        with client:
            sheet = build()
        for _ in range(CLICKS):
            await click_anything(client, sheet, draw)
        client.delete()

    # On a thread of its own, since Playwright keeps this one's event loop.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, run()).result()


@pytest.mark.parametrize("name", ["skirmish", "beast", "boarding", "storm", "chase", "voyage"])
def test_in_play(name, tmp_path, monkeypatch):
    host, unsubscribes = Host(tmp_path), []
    session = host.start(name, seed=CLICKS)

    def build():
        table = PlayPage(host, session, Encounters(tmp_path))
        unsubscribes.append(host.subscribe(table.refresh))
        return table.desk.sheet

    click_about(monkeypatch, name, build)
    assert session.revision > CLICKS // 10
    unsubscribes.pop()()
    session.cancel()
    assert Host(tmp_path).resume(session.file).view() == session.view()


def test_a_voyage_is_not_played_until_all_that_it_leads_to_is_ready(monkeypatch):
    monkeypatch.setattr(readiness, "_ready", set())
    assert sorted(readiness.unready("voyage")) == ["battle", "chase", "storm", "voyage"]
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, readiness.get_ready("storm")).result()
    assert sorted(readiness.unready("voyage")) == ["chase", "voyage"]


def test_in_the_builder(monkeypatch):
    draft = Draft(scenario_text("harbor"))
    kept = set()
    for seed in range(2):
        click_about(
            monkeypatch, seed, lambda: Builder(draft, lambda: kept.add(draft.text), list).sheet
        )
    assert len(kept) > 3
    assert {parse_scenario(text).game.name for text in kept} == {"battle"}
