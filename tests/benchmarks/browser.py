"""An event's site in a real browser, at a phone's width. It needs Chromium and its driver on the PATH.

`browser:FOLDER` also keeps a picture of each page there.
"""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urldefrag

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait

from maproom.core.tournament import claims, orders, players, private_links, results, seating
from maproom.core.tournament.entrant import Entrant
from maproom.saves.storage.tournament_file import TournamentFile, new_link_secret
from support.events import entrants, played_round, tournament
from support.terminal import MAPROOM

PHONE = {"width": 375, "height": 740, "pixelRatio": 1}
PATIENCE_SECONDS = 20
HOSTILE_NAME = '"><img id=planted src=x onerror=alert(1)>{{7*7}}'
LONG_NAME = "W" * 60
PLAN = "Hold the river until the armour is across."
CHROMIUM_FLAGS = [
    "--headless",
    "--no-sandbox",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


class Phone:
    """A browser that checks the width and the markup of each page that it is told to look at."""

    def __init__(self, driver, pictures):
        self.driver = driver
        self.pages_seen = []
        self.too_wide = []
        self.with_planted_markup = []
        self._pictures = pictures
        self._wait = WebDriverWait(driver, PATIENCE_SECONDS, 0.1, [StaleElementReferenceException])

    @property
    def text(self):
        return self.driver.execute_script("return document.body.innerText")

    def wait_for(self, text):
        self._wait.until(lambda _: text in self.text, f"the page never said {text!r}")

    def tap(self, label):
        """Taps the link, button or choice that says this."""
        path = f"//*[self::a or self::button or self::label or self::summary][normalize-space()='{label}']"

        def tap_when_there(driver):
            element = driver.find_element(By.XPATH, path)
            driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
            element.click()
            return True

        self._wait.until(tap_when_there, f"nothing to tap says {label!r}")

    def look(self, name):
        self.pages_seen.append(name)
        if self.driver.execute_script("return document.documentElement.scrollWidth") > PHONE["width"]:
            self.too_wide.append(name)
        if self.driver.find_elements(By.ID, "planted"):
            self.with_planted_markup.append(name)
        if self._pictures:
            self.driver.save_screenshot(Path(self._pictures) / f"{len(self.pages_seen):02}-{name}.png")


def rows(folder, pictures=None):
    folder = Path(folder)
    file = TournamentFile(folder / "event.json")
    file.write(_second_round())
    event = file.read_with_links()
    sender = next(player.id for player in event.book.players if player.name == HOSTILE_NAME)
    table = next(table for table in event.live_tables if sender in table.seats.values())

    with _site(file.path) as site, _chromium(folder / "profile") as driver:
        phone = Phone(driver, pictures)
        yield _find_table(phone, site, table)
        yield from _settle_result(phone, site, file, table, sender)
        yield _revoke_link(phone, site, file, sender)
        _visit_public_pages(phone, site)

    seen = len(phone.pages_seen)
    yield (
        f"Pages that scroll sideways at {PHONE['width']} px (none)",
        f"{phone.too_wide or 0} of {seen}",
        not phone.too_wide,
    )
    planted = phone.with_planted_markup
    yield "Pages where a hostile name becomes markup (none)", f"{planted or 0} of {seen}", not planted


def _second_round():
    event = tournament(entrants(6, 6))
    event = players.enrol(event, [Entrant(HOSTILE_NAME, "german", None), Entrant(LONG_NAME, "allied", LONG_NAME)])
    event = seating.pair_round(played_round(event))
    return orders.write_plan(event, "german", PLAN)


def _find_table(phone, site, table):
    phone.driver.get(site)
    phone.look("front")
    phone.driver.find_element(By.CSS_SELECTOR, "main input").send_keys("planted", Keys.ENTER)
    phone.wait_for(f"Table {table.number}")
    phone.look("found")
    return "A phone finds a table by part of a name", f"table {table.number}", HOSTILE_NAME in phone.text


def _settle_result(phone, site, file, table, sender):
    """One player sends in a win; the other disputes it, and then accepts it; the organiser confirms it."""
    (opponent,) = set(table.seats.values()) - {sender}
    states = []

    def open_link(player):
        phone.driver.get(private_links.link_of(file.read(), player, site))

    def arrive_at(state):
        phone.wait_for(state.capitalize())
        phone.look(state)
        states.append(claims.state_of(file.read().table(table.id)))

    open_link(sender)
    phone.wait_for(PLAN)
    phone.look("own-page")
    for tab in ("Standings", "My table"):
        phone.tap(tab)
    phone.tap("I won")
    phone.tap("2")
    phone.look("losses")
    phone.tap("Send it in")
    arrive_at("waiting")

    open_link(opponent)
    phone.look("to-confirm")
    for label in ("Dispute it: send in your own", "I lost", "3", "Send it in"):
        phone.tap(label)
    arrive_at("disputed")
    phone.tap("Accept theirs")
    arrive_at("agreed")
    yield "A result, sent from two links", ", ".join(states), states == ["waiting", "disputed", "agreed"]

    phone.driver.execute_script("window.notReloaded = true")
    file.enter(lambda event: results.confirm_agreed(event, results.agreed_tables(event)))
    arrive_at("counted")
    yield "An open page follows the event", states[-1], phone.driver.execute_script("return !!window.notReloaded")


def _revoke_link(phone, site, file, player):
    phone.driver.get(private_links.link_of(file.read(), player, site))
    file.enter(lambda event: private_links.revoke(event, player, new_link_secret()))
    phone.wait_for("This link doesn't work")
    phone.look("revoked")
    is_cleared = PLAN not in phone.text
    return "An open page whose link is revoked", "cleared" if is_cleared else "still shown", is_cleared


def _visit_public_pages(phone, site):
    """Follows every link from the front page, and so meets each player's page and each table's."""
    addresses = [site]
    for address in addresses:
        phone.driver.get(address)
        if phone.driver.execute_script("return document.contentType") != "text/html":
            continue
        phone.look(re.sub(r"\W+", "-", address.removeprefix(site)) or "front")
        for href in phone.driver.execute_script("return [...document.links].map(link => link.href)"):
            linked = urldefrag(href).url
            if linked.startswith(site) and linked not in addresses:
                addresses.append(linked)


@contextmanager
def _site(path):
    """Runs `maproom web` on loopback, and yields its address."""
    command = [MAPROOM, "web", str(path), "--port", "0"]
    environment = os.environ | {"MAPROOM_HOME": str(path.parent)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.terminate()


def _chromium(profile):
    """Names the system's driver, so that Selenium downloads none."""
    driver_path = shutil.which("chromedriver")
    if driver_path is None:
        raise SystemExit("This needs Chromium and chromedriver. On Debian: sudo apt install chromium-driver")
    options = webdriver.ChromeOptions()
    for flag in (*CHROMIUM_FLAGS, f"--user-data-dir={profile}"):
        options.add_argument(flag)
    options.add_experimental_option("mobileEmulation", {"deviceMetrics": PHONE})
    return webdriver.Chrome(options, webdriver.ChromeService(driver_path))
