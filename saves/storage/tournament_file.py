"""A tournament on disk: the save of its map, with the organiser's book beside it. docs/formats.md describes it."""

import secrets
import time
from pathlib import Path

from msgspec import field
from msgspec.structs import asdict, replace

from maproom.core.engine.english import counted
from maproom.core.engine.game import AnyGame, Options
from maproom.core.engine.scenario import Scenario
from maproom.core.registry import campaign_for
from maproom.core.tournament import invariants, listings, private_links, waiting
from maproom.core.tournament.book import Book
from maproom.core.tournament.tournament import Change, Tournament
from maproom.saves.storage.format import TOURNAMENT_FORMAT, Awaited, Save, parse, restore, to_json, to_save
from maproom.saves.storage.game_dates import with_dates
from maproom.saves.storage.shared_file import Revision, SharedFile
from maproom.scenarios.textfile import UnreadableFile


class StoredTournament(Save, kw_only=True):
    """The fields of a tournament's file."""

    book: Book = field(name="event")
    awaited_members: tuple[Awaited, ...] = ()


class TournamentFile(SharedFile[Tournament]):
    """A file that holds one tournament, which several consoles may have open."""

    format = TOURNAMENT_FORMAT

    @property
    def print_folder(self) -> Path:
        """Where this tournament's printouts go."""
        path = self.path.resolve()
        return path.with_name(f"{path.stem}-print")

    def enter(self, change: Change, by: str = "") -> Tournament:
        """Saves a change and returns the result. The lines that it adds to the audit log get the time and `by`."""

        def change_and_sign(old: Tournament) -> Tournament:
            new = change(old)
            return old if new is old else sign_audit_log(new, by)

        return self.update(change_and_sign)

    def read_with_links(self) -> Tournament:
        """Like `read`, but first saves a key for the players' private links if the tournament has none."""
        tournament = self.read()
        if private_links.has_links(tournament):
            return tournament
        return self.enter(lambda latest: private_links.with_links(latest, new_link_secret()))

    def _decode(self, text: str) -> Revision[Tournament]:
        stored = parse(text, StoredTournament, TOURNAMENT_FORMAT)
        tournament = _restore_tournament(stored, known=self._content)
        first_fault = next(iter(invariants.faults(tournament)), None)
        if first_fault is not None:
            raise UnreadableFile(f"it is damaged ({first_fault})")
        return Revision(with_dates(tournament), stored.revision)

    def _encode(self, content: Tournament, revision: int, name: str | None) -> bytes:
        book = content.book
        fields = asdict(to_save(content.match, revision, book.settings.name))
        progress = f"{listings.progress_heading(content)}, {counted(len(book.players), 'player')}"
        fields.update(format=TOURNAMENT_FORMAT, progress=progress, book=book, awaited_members=_awaited_members(content))
        return to_json(StoredTournament(**fields))


def new_link_secret() -> str:
    """Returns a secret from the system's source of randomness, which owes nothing to any seed."""
    return secrets.token_urlsafe()


def sign_audit_log(tournament: Tournament, by: str = "") -> Tournament:
    """Returns the tournament with the present time and an author on each line of its audit log that has no time."""
    now = int(time.time())
    audit = tuple(entry if entry.time else replace(entry, time=now, by=by) for entry in tournament.book.audit)
    return with_dates(tournament.with_changes(audit=audit))


def _awaited_members(tournament: Tournament) -> tuple[Awaited, ...]:
    awaited = []
    for wait in waiting.waits(tournament):
        login = tournament.players[wait.player].login
        if login:
            awaited.append(Awaited(login, wait.call, tournament.names[wait.opponent], wait.occasion))
    return tuple(awaited)


def _restore_tournament(stored: StoredTournament, known: Tournament | None) -> Tournament:
    """The campaign must be the one whose game the match plays: a new one, unless `restore` continues `known`."""
    campaign = known.campaign if known else None

    def make_game(scenario: Scenario, options: Options) -> AnyGame:
        nonlocal campaign
        campaign = campaign_for(scenario, options)
        return campaign.game

    match = restore(stored, make_game, known.match if known else None)
    assert campaign is not None
    return Tournament(campaign, match, stored.book)
