"""`naval replay`: its page in real Chromium, its GIF as Pillow reads it, and its refusals."""

import shutil
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from typer.testing import CliRunner

from naval_app.cli import app
from naval_app.replay import gif
from naval_app.replay.film import scenes_of
from naval_app.session import Session
from naval_env import NavalError, parse_scenario
from naval_env.battle.grid import bow_of
from naval_env.drawing.view import grid_of

pytestmark = pytest.mark.compiled
MARKUP = "</script><img src=x>"
DUEL = f"""
name: '{MARKUP} $title'
start_gap: 240 ft
red: {{name: '{MARKUP}', class: galleon}}
blue: {{name: Dawn, class: galleon}}
"""


def replay(*arguments):
    result = CliRunner().invoke(app, ["replay", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def played(scenario, seed=1, rounds=999):
    session = Session.start(scenario, seed, party=None, policies=("scripted", "scripted"))
    while not session.games[0].over and session.games[0].state.round <= rounds:
        session.accept_ending() if session.live.over else session.play_round()
    return session


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def saved():
    session = played(parse_scenario(DUEL))
    session.save_as("night.json")
    return session


@pytest.mark.parametrize("scenario", ["boarding", "storm", "chase", "voyage"])
def test_the_scenes_tell_the_whole_log_in_order_and_end_where_the_game_does(scenario):
    session = played(scenario, rounds=8)
    scenes = scenes_of(session.frames())
    assert [entry for scene in scenes for entry in scene.log] == session.log()
    assert scenes[-1].frame.step is session.frames()[-1].step
    for scene in scenes[::5]:
        ElementTree.fromstring(scene.svg())


def test_the_camera_keeps_every_ship_in_view_and_seldom_moves():
    scenes = scenes_of(played("fleet", rounds=5).frames())
    for scene in scenes:
        battle, grid = scene.frame.state, grid_of(scene.svg())
        pieces = battle.afloat[: battle.count.pieces]
        assert all(grid.shows(*bow_of(battle.agents[piece])) for piece in pieces)
    assert 1 < len({scene.view.window for scene in scenes}) < len(scenes) / 4


def test_the_page_plays_a_saved_game_in_a_browser_and_asks_for_nothing(saved, tmp_path, browser):
    assert "Wrote night.html" in replay("night.json")
    address, requests, complaints = (tmp_path / "night.html").as_uri(), [], []
    with browser.new_page() as page:
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.clock.install()
        page.goto(address)
        picture, place, log = (page.locator(name) for name in ("#picture", "#place", "#log"))
        expect(picture).to_contain_text("Round 1 of 30", timeout=30_000)
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
        count = log.locator("li").count()

        # Names are text, and the log is whole, with the dice or without.
        assert page.title() == page.locator("h1").text_content() == f"{MARKUP} $title"
        assert picture.locator("title", has_text=MARKUP).count() > 0
        assert page.locator("img").count() == 0
        assert all(entry.text in log.inner_text() for entry in saved.log()[-3:])
        assert "d20" not in log.inner_text()
        page.check("#dice")
        assert "d20" in log.inner_text()

        page.keyboard.press("End")
        expect(place).to_have_text(f"{count} / {count}")
        expect(picture).to_contain_text(f"in round {saved.state.round}")
        for key, step in (("ArrowLeft", count - 1), ("Home", 1), ("ArrowRight", 2)):
            page.keyboard.press(key)
            expect(place).to_have_text(f"{step} / {count}")
        page.keyboard.press("Home")
        page.keyboard.press("ArrowDown")
        expect(log.locator("[aria-current]")).to_contain_text("Round 2")
        page.fill("#scrubber", "3")
        expect(place).to_have_text(f"4 / {count}")
        log.locator("li").nth(1).click()
        page.click("#play")
        page.clock.run_for(2500)
        page.keyboard.press("Space")
        page.clock.run_for(2500)
        expect(place).to_have_text(f"4 / {count}")
        page.keyboard.press("Space")
        page.clock.run_for(1000 * count)
        expect(place).to_have_text(f"{count} / {count}")
        expect(page.locator("#play")).to_have_text("Play")
    assert (requests, complaints) == ([address], [])


def test_a_new_game_repeats_with_its_seed(tmp_path):
    for name, seed in (("a", 4), ("b", 4), ("c", 5)):
        said = replay(
            "duel", "--red", "random", "--seed", seed, "--rounds", 2, "--out", f"{name}.html"
        )
    assert said.startswith("Red: random. Blue: scripted. Seed 5. Wrote c.html")
    first, second, third = (path.read_bytes() for path in sorted(tmp_path.iterdir()))
    assert first == second != third


def test_a_gif_of_a_long_game_is_thinned_and_keeps_its_ending(saved, monkeypatch):
    monkeypatch.setattr(gif, "MOST_PICTURES", 4)
    replay("night.json", "--out", "night.GIF")
    ending = gif.rasterise(gif._captioned(scenes_of(saved.frames())[-1]), gif.WIDTH)
    with Image.open("night.GIF") as film:
        assert (film.format, film.n_frames, film.size) == ("GIF", 4, ending.size)
        errors = []
        for number in range(4):
            film.seek(number)
            errors.append(np.abs(np.asarray(film.convert("RGB"), int) - np.asarray(ending)).mean())
    assert errors[-1] < 3 < errors[0]


def test_a_caption_parts_a_title_from_the_sentence_after_it(saved):
    scene = scenes_of(saved.frames())[-1]
    lines = {"game": "Back to the voyage", "play": "She sails on."}
    log = [replace(scene.log[-1], kind=kind, text=text) for kind, text in lines.items()]
    assert ">Back to the voyage. She sails on.<" in gif._captioned(replace(scene, log=log))


@pytest.mark.usefixtures("saved")
def test_a_file_is_replaced_only_by_force(tmp_path):
    page = tmp_path / "night.html"
    page.write_text("mine")
    with pytest.raises(NavalError, match="exists already"):
        replay("night.json")
    assert page.read_text() == "mine"
    replay("night.json", "--force")
    assert page.read_text(encoding="utf-8").startswith("<!doctype html>")


@pytest.mark.usefixtures("saved")
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["night.json", "--out", "night.mp4"], "must end in .html or .gif"),
        (["night.json", "--out", "nowhere/night.gif"], "cannot be written"),
        (["night.json", "--seed", 0], "is a saved game"),
        (["odd.html", "--force"], "cannot replace the file that it is made from"),
        (["cut.json"], "cut short"),
        (["dule"], "duel"),
        (["duel", "--red", "scriptd"], "scripted"),
    ],
)
def test_a_mistake_gets_a_message_and_changes_no_file(arguments, message, tmp_path):
    shutil.copy("night.json", "odd.html")
    (tmp_path / "cut.json").write_bytes((tmp_path / "night.json").read_bytes()[:3000])
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(NavalError, match=message):
        replay(*arguments)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
