"""Links: how they are handed out and ended, and which routes each may use."""

import json
import re
import socket
from http.cookiejar import CookieJar
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import ifaddr
import pytest
import segno
from click.testing import CliRunner

from companion.cli import main
from companion.store.secret import KeysOnDisk
from companion.web import addresses, guesses
from companion.web.app import Site
from companion.web.guesses import ShortCode, WrongKeys
from companion.web.guest_port import _listen_near
from companion.web.links import KeysInMemory
from companion.web.listening import listen
from companion.web.presence import FORGOTTEN_SECONDS, GONE_SECONDS, Presence
from tests.support.table import MENU

GAME = "cross4 B,7/B,20/-/- 0"
FOR_ANYONE = {"POST /join", "GET /join.css", "GET /icon.png"}
WATCHING = {
    f"GET /{path}"
    for path in ("", "static", "manifest.json", "live", "api/state", "api/leds", "api/events")
}
ACTING = {f"POST /api/{path}" for path in ("press", "select", "move", "point", "face", "setup")}


class Visitor:
    """A browser without a page: it keeps cookies, and follows redirects."""

    def __init__(self, url, key=None):
        self.origin = f"http://{urlsplit(url).netloc}"
        self.headers = {"Authorization": f"Bearer {key}"} if key else {}
        self.cookies = CookieJar()
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))

    def ask(self, route, body=None):
        """A body that is not bytes goes as JSON."""
        method, path = route.split()
        data = body if isinstance(body, bytes | None) else json.dumps(body).encode()
        try:
            got = self._opener.open(Request(self.origin + path, data, self.headers, method=method))
        except HTTPError as error:
            got = error
        with got:
            path, text = got.url.removeprefix(self.origin), got.read().decode(errors="replace")
            return SimpleNamespace(status=got.status, text=text, path=path, headers=got.headers)

    def invite(self, **body):
        return json.loads(self.ask("POST /api/invite", body).text)

    def invited(self, **body):
        url = self.invite(**body)["url"]
        return Visitor(url, url.partition("key=")[2])


def host_of(board):
    return Visitor(board.url, board.key)


def every_route(board):
    site = Site(board.table.sim, KeysInMemory(), ("127.0.0.1", 0), lambda _request: False)
    routes = {f"{route.method} {route.resource.canonical}" for route in site.app.router.routes()}
    # Ending the invitations comes last, since the others need them.
    return sorted(routes, key=lambda route: (route == "DELETE /api/invite", route))


def turned_away(visitor, routes):
    """By route, for those that answer 401 or 403. A body of nonsense changes nothing."""
    statuses = {}
    for route in routes:
        path = re.sub(r"\{\w+\}", "1", route).replace("/static", "/static/main.js")
        statuses[route] = visitor.ask(path, b"?" if "POST" in route else None).status
    return {route: status for route, status in statuses.items() if status in (401, 403)}


@pytest.mark.slow
@pytest.mark.parametrize("paired", [True, False], ids=["board", "simulator"])
def test_every_route_with_every_kind_of_link(served, paired):
    board = served(GAME, paired=paired)
    host, routes = host_of(board), every_route(board)
    ended = host.invited(seat=0)
    host.ask("DELETE /api/invite")
    table = host.invited()
    ended.origin = table.origin
    guarded = [route for route in routes if route.replace("HEAD", "GET") not in FOR_ANYONE]
    the_tables = [r for r in guarded if r.replace("HEAD", "GET") not in WATCHING | ACTING]
    assert {"GET /api/backup", "GET /api/setup", "POST /api/invite"} < set(the_tables)

    for stranger in (Visitor(table.origin), Visitor(table.origin, "wrong"), ended):
        assert turned_away(stranger, routes) == dict.fromkeys(guarded, 401)
    for seat in range(4):
        assert turned_away(host.invited(seat=seat), routes) == dict.fromkeys(the_tables, 403)
    assert turned_away(table, routes) == {}
    assert turned_away(Visitor(board.url), routes) == (
        dict.fromkeys(guarded, 401) if paired else {}
    )


def test_a_seat_is_answered_403_for_what_the_table_forbids(served):
    host = host_of(served(GAME, dice=[1], has_real_board=False))
    red, green = host.invited(seat=0), host.invited(seat=1)
    early = green.ask("POST /api/press", {"button": "go"})
    assert (early.status, json.loads(early.text)) == (403, {"error": "Wait, it is Red's turn."})
    assert green.ask("POST /api/press", {"button": "go", "seat": 0}).status == 403
    assert red.ask("POST /api/press", {"button": "hint"}).status == 409
    assert red.ask("POST /api/press", {"button": "go", "seat": "up"}).status == 200
    assert green.ask("POST /api/move", {"move": "7-8"}).status == 403
    assert "B,8/B,20" in red.ask("POST /api/move", {"move": "7-8"}).text


def test_a_seat_learns_no_name_but_the_players(served):
    def prepare(table):
        table.set_up(seats=[{"name": "Mum"}, {"name": "Secret"}, *[None] * 4])
        table.set_up(seats=[None, {"player": "nobody"}, *[None] * 4])
        table.press(MENU)
        table.step_to(lambda menu: menu["entry"] == "puzzles")
        table.press("go")

    host = host_of(served(prepare=prepare))
    seat = host.invited(seat=2)
    for route in ("GET /api/state", "GET /api/events"):
        assert "Secret" in host.ask(route).text
        assert "Secret" not in seat.ask(route).text
    assert "Mum" in seat.ask("GET /api/state").text


def test_the_simulator_listens_only_while_it_has_invitations(served):
    host = host_of(served(GAME))
    seat = host.invited(seat=1)
    assert urlsplit(seat.origin).hostname == "127.0.0.2"
    assert host.invited().ask("DELETE /api/invite").status == 200
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", urlsplit(seat.origin).port))
    assert host.invited(seat=1).headers != seat.headers


def test_a_busy_port_gives_way_to_one_nearby():
    with listen(0, "127.0.0.2") as busy:
        port = busy.getsockname()[1]
        with _listen_near(port, "127.0.0.2") as near:
            assert port < near.getsockname()[1] < port + 10


@pytest.mark.parametrize("body", [{"seat": 4}, {"seat": -1}, {"seat": "red"}, {"Seat": 1}, []])
def test_a_bad_invitation_hands_out_nothing(served, body):
    answer = host_of(served(GAME)).ask("POST /api/invite", body)
    assert (answer.status, "key=" in answer.text) == (400, False)


def test_one_browser_holds_the_table_and_two_seats(served):
    host = host_of(served(GAME, paired=True))
    browser, links = Visitor(host.origin), [host.invite(seat=seat) for seat in (1, 2, None)]
    assert browser.ask(f"GET /?{urlsplit(links[0]['url']).query}").path == "/?seat=1"
    assert browser.ask("GET /").path == "/?seat=1"
    pages = [browser.ask(f"GET /?{urlsplit(link['url']).query}") for link in links[1:]]
    assert [page.path for page in pages] == ["/?seat=2", "/"]
    assert pages[0].headers["Referrer-Policy"] == "same-origin"
    queries = ("", "?seat=1", "?seat=2", "?seat=3", "?key=ended")
    statuses = [browser.ask(f"GET /api/setup{query}").status for query in queries]
    assert statuses == [200, 403, 403, 401, 401]
    assert all(str(urlsplit(host.origin).port) in cookie.name for cookie in browser.cookies)


def test_the_qr_code_is_the_link(served):
    invitation = host_of(served(GAME)).invite(seat=1)
    inside = [[int(dot) for dot in row[4:-4]] for row in invitation["qr"][4:-4]]
    assert inside == [list(row) for row in segno.make_qr(invitation["url"], error="m").matrix]
    assert "code" not in invitation


def test_a_tv_gets_the_tables_link_for_a_code_once(served):
    invitation = host_of(served(GAME)).invite()
    tv, late, code = Visitor(invitation["url"]), Visitor(invitation["url"]), invitation["code"]
    assert "not the code" in tv.ask("POST /join", b"code=x").text
    assert tv.ask("POST /join", f"code=+{code[:3]}+{code[3:]}".encode()).path == "/"
    assert tv.ask("GET /api/setup").status == 200
    assert "no longer works" in late.ask("POST /join", f"code={code}".encode()).text


def test_a_code_expires_and_allows_few_guesses_without_shutting_others_out():
    def after_guesses_by(guessers):
        code = ShortCode(now=0)
        for guesser in guessers:
            for _ in range(1000):
                code.redeem("wrong", guesser, 0)
        return code

    code = after_guesses_by(["a"])
    assert not code.redeem(code.digits, "a", 0)
    assert not code.redeem(code.digits, "tv", guesses.CODE_SECONDS)
    assert code.redeem(code.digits, "tv", guesses.CODE_SECONDS - 1)
    code = after_guesses_by("abcde")
    assert not code.redeem(code.digits, "f", 0)


def test_wrong_keys_are_slowed_for_that_address_alone():
    wrong = WrongKeys()
    waits = [wrong.seconds_to_wait("a", (f"guess {n}",), 0) for n in range(16)]
    assert waits == [0] * 5 + [n / 2 for n in range(1, 11)] + [None]
    assert {wrong.seconds_to_wait("b", ("ended",), 0) for _ in range(50)} == {0}
    assert wrong.seconds_to_wait("a", ("later",), 60) == 0


def test_a_phone_is_here_then_gone_then_forgotten():
    presence = Presence()
    presence.note(1, 0)
    times = (GONE_SECONDS, GONE_SECONDS + 1, FORGOTTEN_SECONDS + 1)
    assert [presence.of(1, now) for now in times] == ["here", "gone", None]
    assert presence.of(0, 0) is None


def test_the_home_networks_address_comes_first(monkeypatch):
    found = ["127.0.0.1", "172.17.0.1", "100.70.1.2", "169.254.3.4", "192.168.56.1", "10.0.0.23"]
    ips = [ifaddr.IP(ip, 24, "") for ip in [*found, ("fe80::1", 0, 2)]]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("", "", ips)])
    wanted = ["10.0.0.23", "100.70.1.2", "192.168.56.1", "172.17.0.1"]
    assert addresses.reachable(addresses.ANY_ADDRESS) == wanted


def test_a_real_boards_seat_keys_outlast_a_restart_but_not_a_new_secret(tmp_path):
    def pair(*flags):
        arguments = ["pair", f"--config={tmp_path}/config.toml", f"--state-dir={tmp_path}", *flags]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    (tmp_path / "config.toml").write_text("[phone]\nenabled = true")
    printed = pair("--seat=1").stdout
    keys = KeysOnDisk(tmp_path)
    first = keys.of(1)
    assert f"?key={first}\n" in printed
    assert len({first, keys.of(2), keys.of(None)}) == 3
    refused = pair("--seat=6", "--new")
    assert (refused.exit_code, "0 for red" in refused.stderr, keys.of(1)) == (2, True, first)
    pair("--new")
    assert keys.of(1) not in (first, "")
