"""What the players' screen is sent, and that names are only ever text."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.table.driving import TABLET, UPRIGHT

pytestmark = pytest.mark.compiled

SECRETS = """
ships:
  raider: {like: galleon, hull: {hp: 8761}, sails: {hp: 6553}}
red:
  - {name: Black Gull, class: raider, at: Q21, facing: north, motive: hunt}
  - {name: Lurking Terror, class: kraken, arrives: 9}
blue: {name: Dawn, class: galleon, at: M20, facing: north}
"""
NAMES = (
    "<img src=x onerror=alert(1)>",
    "</script><script>alert(2)</script>",
    "`${alert(3)}` {{ alert(4) }}",
    '"><svg onload=alert(5)> :x="alert(6)"',
)


def test_the_players_view_follows_the_game_and_is_sent_no_hidden_number(dm, seat, server):
    dm.play(SECRETS)
    players = seat(server)
    players.open("/players")
    dm.page.bring_to_front()
    dm.ask(dm.page.locator("[data-card=red_0_ship]"))
    dm.page.keyboard.type("1234")
    dm.finish("Damage")
    server.do("seat", name="Black Gull", mode="propose")
    hidden = {"8761", "7527", "6553", "Lurking", "kraken", "propose"}
    for _ in range(8):
        if server.get()["prompt"] == "proposal":
            advice = server.get("/order")
            hidden |= {advice["reason"][:40], advice["text"]}
        server.do("advance" if server.get()["prompt"] == "automatic" else "play_turn")
        gull = server.card("Black Gull")
        hidden.add(str(gull["hp"]))
        expect(players.page.locator(".sighting")).to_contain_text(gull["square"])
    server.do("damage", name="Dawn", amount=1)
    own = f"{server.card('Dawn')['hp']}/300"
    expect(players.page.locator(".strip")).to_contain_text(own)
    expect(players.story).to_contain_text("The Black Gull")
    players.open("/players")

    def sent(page, secret):
        words = rf"(?<![\w.-]){re.escape(secret)}(?![\w-])"
        return any(re.search(words, message) for message in page.received)

    assert sent(players, own)
    assert [secret for secret in hidden if sent(players, secret)] == []
    assert all(sent(dm, secret) for secret in ("8761", "7527", "6553", "Lurking"))
    assert players.page.locator("button:not(.zoom *), form, a").count() == 0


def test_names_that_look_like_markup_stay_text(dm, seat, server):
    title, red, blue, pc = NAMES
    party = {"name": pc, "ac": 15, "hp": 30, "post": "captain"}
    document = {
        "name": title,
        "red": {"name": red, "class": "galleon", "at": "N20", "facing": "north"},
        "blue": {"name": blue, "class": "galleon", "at": "M20", "facing": "north", "party": party},
    }

    def shows(page, *names):
        for name in names:
            expect(page.page.locator("#app").get_by_text(name).first).to_be_attached()
        assert page.page.locator("#app img, #app script, [onload], [onerror]").count() == 0

    dm.play(json.dumps(document))
    server.do("play_round")
    shows(dm, *NAMES)
    for dialog in ("Who plays", "Log", "Add", dm.page.locator("[data-card=blue_0_ship]")):
        dm.ask(dialog)
        expect(dm.sheet).to_contain_text(blue)
        dm.close()
    players = seat(server)
    players.open("/players")
    shows(players, *NAMES)
    dm.open("/new")
    shows(dm, title)
    dm.open("/build")
    dm.do("Dawn")
    with dm.answered():
        dm.fill(Name=red)
        dm.page.keyboard.press("Enter")
    expect(dm.page.locator(".picture title", has_text=red).first).to_be_attached()
    dm.fill(Bow_on_square=title)
    dm.page.keyboard.press("Enter")
    expect(dm.page.get_by_role("alert").first).to_contain_text(title)
    assert dm.page.locator("img").count() == 0


@pytest.mark.parametrize("size", [TABLET, UPRIGHT])
def test_on_a_tablet_the_main_controls_are_on_the_screen(dm, size):
    dm.page.set_viewport_size({"width": size[0], "height": size[1]})
    dm.play("skirmish")
    for control in (dm.dock.locator(".big").last, dm.button("Players' view"), dm.button("Raking")):
        expect(control).to_be_in_viewport(ratio=1)
    assert dm.page.evaluate("document.documentElement.scrollWidth") <= size[0]
