"""The keys that a player has chosen for the game screen, in place of the default ones."""

from typing import NamedTuple, Self

from msgspec.structs import asdict

from maproom.saves.storage.settings import Keys

_ARROW_KEYS = ("left", "down", "up", "right")


class KeyChange(NamedTuple):
    """A default key, by Textual's name for it, and the character that the player has chosen instead."""

    default: str
    chosen: str


class Keymap(NamedTuple):
    """Translates between default keys and chosen ones. With no changes, every key stands for itself."""

    changes: tuple[KeyChange, ...] = ()

    @classmethod
    def of(cls, keys: Keys) -> Self:
        """The keymap for the keys in a player's settings."""
        defaults = asdict(Keys())
        changes = []
        for action, chosen in asdict(keys).items():
            if chosen != defaults[action]:
                # The four directions have no default letter. Their actions are named after their arrow keys.
                changes.append(KeyChange(defaults[action] or action, chosen))
        return cls(tuple(changes))

    def shown(self, default: str) -> str:
        """The key to tell the player to press for what this default key does."""
        return dict(self.changes).get(default, default)

    def listed(self, default: str) -> str:
        """As `shown`, for the page of keys. There, "arrows" is followed by any letters chosen for the directions."""
        if default != "arrows":
            return self.shown(default)
        letters = [change.chosen for change in self.changes if change.default in _ARROW_KEYS]
        return " ".join([default, *letters])

    def default_for(self, character: str | None) -> str | None:
        """The default key that a typed character replaces, or None if it replaces none."""
        for change in self.changes:
            if change.chosen == character:
                return change.default
        return None
