"""An event on disk: the save of its map, with the organiser's book beside it. docs/saves.md describes it."""

import time
from pathlib import Path

from msgspec import field
from msgspec.structs import asdict, replace

from maproom.core.engine.english import counted
from maproom.core.engine.game import AnyGame, Options
from maproom.core.engine.scenario import Scenario
from maproom.core.registry import campaign_for
from maproom.core.tournament import invariants, listings
from maproom.core.tournament.book import Book
from maproom.core.tournament.tournament import Change, Tournament
from maproom.saves.storage.format import TOURNAMENT_FORMAT, Save, parse, restore, store, to_json
from maproom.saves.storage.save_file import SharedFile
from maproom.scenarios.textfile import UnreadableFile


class StoredTournament(Save, kw_only=True):
    book: Book = field(name="event")


class TournamentFile(SharedFile[Tournament]):
    format = TOURNAMENT_FORMAT

    @property
    def print_folder(self) -> Path:
        path = self.path.resolve()
        return path.with_name(f"{path.stem}-print")

    def enter(self, change: Change, by: str = "") -> Tournament:
        """Saves a change, and gives the time and its author to the lines that it adds to the audit log."""

        def signed(old: Tournament) -> Tournament:
            new = change(old)
            return old if new is old else stamped(new, by)

        return self.update(signed)

    def _decode(self, text: str) -> tuple[Tournament, int]:
        stored = parse(text, StoredTournament, TOURNAMENT_FORMAT)
        known = self._content
        campaigns = [known.campaign] if known else []

        def rules(scenario: Scenario, options: Options) -> AnyGame:
            campaigns.append(campaign_for(scenario, options))
            return campaigns[-1].game

        match = restore(stored, rules, known.match if known else None)
        tournament = Tournament(campaigns[-1], match, stored.book)
        for fault in invariants.faults(tournament):
            raise UnreadableFile(f"it is damaged ({fault})")
        return tournament, stored.revision

    def _encode(self, content: Tournament, revision: int, name: str | None) -> bytes:
        fields = asdict(store(content.match, revision, content.book.settings.name))
        progress = f"{listings.heading(content)}, {counted(len(content.book.players), 'player')}"
        fields.update(format=TOURNAMENT_FORMAT, progress=progress, book=content.book)
        return to_json(StoredTournament(**fields))


def stamped(tournament: Tournament, by: str = "") -> Tournament:
    now = int(time.time())
    return tournament.changed(audit=tuple(e if e.time else replace(e, time=now, by=by) for e in tournament.book.audit))
