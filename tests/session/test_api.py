"""The JSON API and its guard, on an app in this process."""

import json
import re
from pathlib import Path

import pytest
from fastapi import WebSocket
from fastapi.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from naval_app.server import Host
from naval_app.server.api import build_api
from naval_app.server.guard import Access
from naval_app.server.serving import guarded, set_table
from naval_app.session import Session
from tests.session.tables import ABEAM, card, reach, start

pytestmark = pytest.mark.compiled
OWN = "http://127.0.0.1:8080"
TOKEN = "the-dms-token"


@pytest.fixture
def host(tmp_path):
    host = Host(tmp_path)
    host.seat(reach(start(), "Dawn"))
    return host


def client_of(host, **access):
    app = build_api(host)
    for page in ("/", "/players", "/new"):
        app.get(page, include_in_schema=False)(lambda: "a page")

    @app.websocket("/_nicegui_ws/socket.io/")
    async def socket(connection: WebSocket):
        await connection.accept()
        await connection.send_text("hello")

    return TestClient(guarded(app, Access(**access)), base_url=OWN, follow_redirects=False)


@pytest.fixture
def client(host):
    return client_of(host)


def test_state_in_order_out_and_the_order_can_be_played(client, host):
    game = client.post("/api/games", json={"scenario": "beast", "seed": 1}).json()
    revision = host.revision
    for _ in range(4):
        state = game["state"]
        advice = client.post("/api/order", json={"state": state, "policy": "scripted"}).json()
        assert {"agent", "order", "text", "reason", "alternatives"} <= set(advice)
        assert advice["agent"] == game["view"]["acting"]
        command = {"do": "give", "order": advice["order"]}
        game = client.post("/api/play", json={"state": state, "command": command}).json()
        assert game["state"]["at"] == state["at"] + 1
    assert host.revision == revision


def test_real_dice_without_the_server_keeping_anything(client):
    session = start()
    session.seat("Dawn", own_dice=True)
    state = json.loads(reach(session, "Dawn", "action").document())
    move = {"state": state, "command": {"do": "give", "order": {"kind": "fire", "target": "Gull"}}}
    assert len(client.post("/api/play", json=move).json()["view"]["form"]["rolls"]) == 8
    done = client.post("/api/play", json=move | {"dice": [[15, 33, *[1, None] * 3]]}).json()
    assert done["view"]["cards"][0]["hp"] == 267


def test_the_game_on_the_table_is_played_saved_and_announced(client, host):
    calls = []
    host.subscribe(lambda: calls.append(host.revision))
    too_far = client.get("/api/table/options", params={"square": "M40"}).json()[0]
    command = {"do": "give", "order": too_far["order"]}
    refused = client.post("/api/table/play", json=command)
    assert (refused.status_code, refused.json()["rule"], calls) == (400, "MOVE-4", [])
    played = client.post("/api/table/play", json=command | {"overrule": True}).json()
    assert "ending at M40" in played["log"][-1]["text"]
    client.post("/api/table/play", json={"do": "damage", "name": "Gull", "amount": 43})
    resumed = Session.open(host.session.file)
    assert (card(resumed, "Dawn").square, card(resumed, "Gull").hp, len(calls)) == ("M40", 257, 2)


def test_a_new_game_never_takes_the_last_ones_file_and_the_last_comes_back(client, host):
    for _ in range(2):
        assert client.put("/api/table", json={"text": ABEAM}).status_code == 200
    assert len({game.path for game in host.saved_games()}) == 3
    host.session.damage("Gull", 43)
    again = Host(host.folder)
    set_table(again, None, None, "usual", None, False)
    assert card(again.session, "Gull").hp == 257


def test_a_last_game_that_is_damaged_is_left_alone_and_the_table_still_opens(host, capsys):
    file, again = host.session.file, Host(host.folder)
    file.write_bytes(cut := file.read_bytes()[:3000])
    set_table(again, None, None, "usual", None, False)
    assert (again.session, file.read_bytes()) == (None, cut)
    assert "cut short" in capsys.readouterr().err


def test_refused_orders_are_listed_when_asked_for_and_can_be_overruled(client, host):
    reach(host.session, "Mira")
    legal = client.get("/api/table/options").json()
    both = client.get("/api/table/options", params={"refused": "true"}).json()
    assert both[: len(legal)] == legal
    inspire = next(each for each in both[len(legal) :] if each["order"]["kind"] == "inspire")
    assert inspire["refusal"]["rule"] == "OFFICER-2"
    command = {"do": "give", "order": inspire["order"], "overrule": True}
    assert client.post("/api/table/play", json=command).json()["view"]["form"]


def test_no_request_can_name_a_file(client, tmp_path):
    file = tmp_path / "secret.yaml"
    file.write_text("red: galleon\nblue: kraken")
    state = json.loads(start().document().replace('"scripted"', json.dumps(f"{tmp_path}/a.onnx")))
    requests = [
        ("/api/games", {"scenario": str(file)}, "not a built-in scenario"),
        ("/api/games", {"text": f"{ABEAM}content: {file}"}, "content"),
        ("/api/games", {"scenario": "duel", "red": "a.onnx"}, "not a policy"),
        ("/api/order", {"state": state}, "choose a difficulty"),
        ("/api/table/play", {"do": "sail_on", "scenario": str(file)}, "not a built-in"),
        ("/api/table/play", {"do": "save_as", "path": str(file)}, "does not match"),
    ]
    for path, body, message in requests:
        answer = client.post(path, json=body)
        assert (answer.status_code in (400, 422), message in answer.json()["error"]) == (True, True)
        assert "kraken" not in answer.text


@pytest.mark.parametrize(
    "command",
    [
        {"do": "give", "order": {"kind": "fire"}},
        {"do": "give", "order": {"kind": "sail", "ahead": 10**30}},
        {"do": "give", "order": {"kind": "swim", "to": [10**30, 0]}},
        {"do": "give", "order": {"kind": "repair", "part": "keel"}},
        {"do": "edit", "name": "Gull", "changes": {"self": 1, "hp": [1]}},
        {"do": "edit", "name": "Gull", "changes": {"\ud800": 1}},
        {"do": "set_rules", "changes": {"self": 1}},
        {"do": "set_weather", "changes": {"rolls": 1}},
        {"do": "add", "side": "red", "entry": {}, "content": {"ships": 3}},
        {"do": "answer"},
        {"do": "accept", "alternative": 99},
        {"do": "play_on"},
        {"do": "fly"},
    ],
)
def test_a_bad_command_gets_one_plain_message(client, host, command):
    before, headers = host.session.document(), {"content-type": "application/json"}
    answer = client.post("/api/table/play", content=json.dumps(command), headers=headers)
    assert (answer.status_code in (400, 422), host.session.document()) == (True, before)
    assert answer.json()["error"]


def test_openapi_and_the_manual_list_the_same_routes_and_commands(client):
    described = client.get("/api/openapi.json").json()
    manual = (Path(__file__).parents[2] / "docs/api.md").read_text(encoding="utf-8")
    routes = {
        f"{verb.upper()} {path}" for path, verbs in described["paths"].items() for verb in verbs
    }
    assert set(re.findall(r"^\| `([A-Z]+ /api[\w/-]*)`", manual, re.MULTILINE)) == routes
    body = described["paths"]["/api/table/play"]["post"]["requestBody"]["content"]
    commands = body["application/json"]["schema"]["discriminator"]["mapping"]
    assert [do for do in commands if f"`{do}`" not in manual or not hasattr(Session, do)] == []
    assert client.get("/docs").status_code == 404


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "rebound.test:8080"},
        {"host": "127.0.0.1.rebound.test"},
        {"origin": "http://elsewhere.test"},
        {"origin": "http://127.0.0.1:9000"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site", "sec-fetch-dest": "iframe"},
    ],
)
def test_other_hosts_and_origins_are_refused(client, headers):
    assert client.get("/api/table", headers=headers).status_code == 403
    assert client.post("/api/table/play", json={"do": "done"}, headers=headers).status_code == 403
    path, own = "/_nicegui_ws/socket.io/", {"host": "127.0.0.1:8080", "origin": OWN}
    with client.websocket_connect(path, headers=dict(own)) as socket:
        assert socket.receive_text() == "hello"
    refused = {"host": own["host"]} | headers
    with pytest.raises(WebSocketDisconnect), client.websocket_connect(path, headers=refused):
        pass


def test_an_invited_origin_may_call_the_api_and_nothing_else(host):
    client, headers = (
        client_of(host, origins=["http://tabletop.test"]),
        {"origin": "http://tabletop.test"},
    )
    answer = client.get("/api/table", headers=headers)
    assert answer.headers["access-control-allow-origin"] == headers["origin"]
    assert client.get("/", headers=headers).status_code == 403


def test_a_shared_table_gives_players_only_their_view(host):
    client = client_of(host, token=TOKEN)
    assert [client.get(path).status_code for path in ("/players", "/api/players")] == [200, 200]
    assert client.get("/?token=guess").headers["location"] == "/players"
    for path in ("/new", "/api/table", "/api/table/state", "/api/table/order", "/players/../new"):
        assert client.get(path).status_code == 401
    assert client.post("/api/table/play", json={"do": "done"}).status_code == 401
    assert client.get("/api/table", headers={"authorization": f"Bearer {TOKEN}"}).status_code == 200
    assert "HttpOnly" in client.get(f"/?token={TOKEN}").headers["set-cookie"]
    assert client.post("/api/table/play", json={"do": "done"}).status_code == 200


def test_a_request_past_the_limit_is_refused_unread(client):
    answer = client.post("/api/order", content=b"{}", headers={"content-length": str(2**30)})
    assert answer.status_code == 413
