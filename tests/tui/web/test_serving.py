import socket
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest
import segno

from maproom.core.engine.errors import MaproomError
from maproom.saves.storage.site_address import AddressRecord, SiteAddress, site_address
from maproom.tui.organiser import site
from maproom.tui.organiser.site_poster import poster_pages
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.screens.user import User
from maproom.tui.web.listening import EVERY_ADDRESS, Listening
from support.driver import organising
from support.events import club_night

URL = "http://192.168.100.200:8080/"


def test_the_console_starts_a_site_that_the_wall_shows_and_that_ends_with_it(library, monkeypatch):
    monkeypatch.setattr(site, "DEFAULT_PORT", 0)
    with organising(library, club_night()) as console:
        console.press("w")
        console.sees("May the room's network see the site?")
        console.press("a", "enter")
        console.sees("May the room's network see the site?")
        console.press("t")
        console.sees("The site is at http://127.0.0.1:")
        url = site_address(console.path).url
        phone = HTTPConnection(urlsplit(url).netloc)
        phone.request("GET", "/")
        assert b"Player 08" in phone.getresponse().read()
        phone.close()
        console.press("q", "w", "left")
        console.sees(url, "For this computer only", "█")
    assert site_address(console.path) == SiteAddress(url, is_running=False)


def test_a_member_of_a_club_cannot_open_a_port(library, monkeypatch):
    monkeypatch.setattr(User, "login", "ann")
    with organising(library, club_night()) as console:
        console.press("w")
        console.sees("Only the server's owner can start its site")
        AddressRecord.of_folder(console.path.parent).renew(URL)
        console.press("w")
        console.sees(f"The site is at {URL}")


def test_a_port_in_use_is_named():
    with Listening(port=0).open_socket() as taken, pytest.raises(MaproomError, match=r"port \d+ is in use"):
        Listening(port=taken.getsockname()[1]).open_socket()


def test_phones_are_given_the_likeliest_adapter_that_is_up(monkeypatch):
    numbers = {"lo": "127.0.0.1", "virbr0": "192.168.122.1", "eth0": "192.168.0.2", "wlan0": "10.0.0.7"}
    adapters = {name: [SimpleNamespace(family=socket.AF_INET, address=number)] for name, number in numbers.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: adapters)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {"eth0": SimpleNamespace(isup=False)})
    assert Listening(EVERY_ADDRESS).url(8080) == "http://10.0.0.7:8080/"


def test_the_organiser_may_give_the_address():
    urls = {
        "desk.local": "http://desk.local:8080/",
        "10.0.0.9:80": "http://10.0.0.9:80/",
        "[fd00::1]": "http://[fd00::1]:8080/",
        "https://club.test": "https://club.test/",
    }
    assert {given: Listening(address=given).url(8080) for given in urls} == urls
    for bad in ("a b", "club.test/path", "ftp://club.test", "[1.2]", "desk:99999"):
        with pytest.raises(MaproomError, match="is not an address"):
            Listening(address=bad).url(8080)


def poster_lines(options, height=22):
    pages = poster_pages(SiteAddress(URL, is_running=True), options, 55, height)
    return [["".join(character for character, _ in row) for row in page.rows] for page in pages]


def test_the_poster_has_the_whole_code_for_either_ink_or_else_the_address_alone():
    code = ["".join(map(str, row)) for row in segno.make_qr(URL, error="L").matrix]
    (in_colour,) = poster_lines(DisplayOptions())
    on_dark, on_light = poster_lines(DisplayOptions(colour=False))
    for lines, dark, light in ((in_colour, "█", " "), (on_light, "█", " "), (on_dark, " ", "█")):
        upper_is_dark = {dark: "1", light: "0", "▀": str(int(dark == "█")), "▄": str(int(dark == " "))}
        upper_halves = ["".join(upper_is_dark.get(character, "?") for character in line) for line in lines]
        assert all(any(f"00{row}00" in line for line in upper_halves) for row in code[::2])
    for (lines,) in (poster_lines(DisplayOptions(ascii=True)), poster_lines(DisplayOptions(), height=10)):
        assert URL in "".join(lines)
        assert "".join(lines).isascii()
