"""A storm, a chase and a voyage at the table, in Chromium."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.compiled


def gauge(dm, key):
    return next(each["value"] for each in dm.server.get()["gauges"] if each["key"] == key)


def play_to_the_end(dm):
    """The first choice every time, and the program's dice."""
    for _ in range(300):
        prompt, within = dm.prompt, dm.server.get()["within"]
        if prompt == "ending" and not within:
            return
        if prompt == "dice":
            dm.do("Use these rolls")
        elif prompt == "order":
            dm.press("t" if within else "1")
        elif prompt == "ending":
            dm.do(f"Back to the {within[-1]}")
        else:
            dm.press("Space")
    raise AssertionError("it never ended")


def test_a_storm_and_the_ship_sailing_on_with_her_damage(dm):
    dm.play("game: storm\nseverity: mild\nship: {name: Petrel, class: galleon}")
    while dm.prompt == "automatic":
        dm.press("Space")
    dm.ask("The ship")
    dm.page.keyboard.type("50")
    dm.finish("Damage")
    assert gauge(dm, "hull") <= 250
    dm.ask("Who plays")
    with dm.answered():
        dm.sheet.locator("[data-seat$=captain]").get_by_label("Real dice").check()
    dm.close()
    while dm.prompt != "dice":
        dm.press("1" if dm.prompt == "order" else "Space")
    dm.page.keyboard.type("21")
    dm.click("Use these rolls")
    expect(dm.page.get_by_role("alert")).to_contain_text("20")
    dm.page.locator(".dice input").first.fill("19")
    while dm.prompt == "dice":
        dm.do("Use these rolls")
    assert "d20 19" in " ".join(line for e in dm.server.get("/log") for line in e["details"])
    play_to_the_end(dm)

    hull = gauge(dm, "hull")
    dm.do("Accept the ending")
    expect(dm.sheet.locator("tr", has_text="Petrel")).to_contain_text("Afloat")
    dm.fill(Into="duel")
    dm.finish("Sail on")
    expect(dm.page.locator(".card", has_text="Petrel")).to_contain_text(f"{hull}/300")


def test_a_chase(dm):
    dm.play(
        "game: chase\npursuer: {name: Hound, class: warship}\nquarry: {name: Hare, class: galleon}"
    )
    dm.ask("Weather and rules")
    dm.fill(Range="long")
    dm.finish("Change it")
    assert dm.server.get()["situation"] == "Long range."
    while dm.prompt != "order":
        dm.press("Space")
    dm.do("Open the range")
    expect(dm.story).to_contain_text("the Hare tries to get away")
    dm.ask(dm.page.locator(".initiative").get_by_role("button", name="Hound"))
    dm.page.keyboard.type("999")
    dm.finish("Damage")
    dm.do("Accept the ending")
    expect(dm.sheet).to_contain_text("Repair bill")


def test_a_voyage_is_steered_on_its_chart(dm):
    dm.play("voyage")
    while not (courses := [o for o in dm.server.get("/options") if "square" in o]):
        dm.ask("Suggest")
        dm.finish("Do this")
    dm.aim(courses[0]["square"])
    dm.do(courses[0]["text"].removesuffix("."))
    expect(dm.story).to_contain_text("The captain orders")
    dm.ask("Weather and rules")
    dm.fill(Wind_to="north")
    dm.finish("Change it")
    dm.ask("The ship")
    dm.fill(Gold=77)
    dm.finish("Save the changes")
    assert gauge(dm, "gold") == 77
