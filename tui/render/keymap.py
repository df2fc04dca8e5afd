"""The keys that a player has chosen for the game screen, in place of the usual ones."""

from typing import NamedTuple, Self

from msgspec.structs import asdict

from maproom.saves.storage.settings import Keys


class Keymap(NamedTuple):
    changes: tuple[tuple[str, str], ...] = ()
    """Each usual key, by Textual's name for it, and the character chosen for its job."""

    @classmethod
    def of(cls, keys: Keys) -> Self:
        usual = asdict(Keys())
        return cls(tuple((usual[job] or job, key) for job, key in asdict(keys).items() if key != usual[job]))

    def shown(self, usual: str) -> str:
        return dict(self.changes).get(usual, usual)

    def listed(self, usual: str) -> str:
        """For the page of keys, where the four ways share a line."""
        ways = [key for job, key in self.changes if job in ("left", "down", "up", "right")]
        return " ".join([usual, *ways]) if usual == "arrows" else self.shown(usual)

    def meant(self, character: str | None) -> str | None:
        """The usual key whose job this character has been given."""
        return next((usual for usual, chosen in self.changes if chosen == character), None)
