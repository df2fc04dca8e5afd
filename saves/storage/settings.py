"""A player's settings, as TOML that they may edit. docs/settings.md describes the file."""

from collections.abc import Container
from pathlib import Path
from string import ascii_uppercase
from typing import Any, Final, Literal, get_args

import msgspec
from msgspec.structs import asdict, replace

from maproom.core.display.journal import Pace
from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.scenario import Data
from maproom.core.engine.user_text import quoted
from maproom.core.engine.validation import suggestion
from maproom.saves.storage import disk
from maproom.saves.storage.errors import SaveError
from maproom.saves.storage.stored_file import StoredFile
from maproom.scenarios import loader
from maproom.scenarios.textfile import MIB, UnreadableFile, check_version, error_clause, parse_toml, read_stored_text

VERSION: Final = 1
SIZE_LIMIT: Final = 1 * MIB

SIDE_FROM_RECORD: Final = "learn"
SIDES_IN_TURN: Final = "alternate"

Theme = Literal["standard", "colour-blind", "monochrome"]

_FIXED_KEYS = {"c": "chat", ":": "typing a move", "?": "help", "+": "zoom", "=": "zoom", "-": "zoom"}
"""The keys that a player can't reassign, and what each does."""

_LATER_ACTIONS = ("replay", "numbers", "staff", "stack", "always", "orders", "break_in")
"""Actions that older files lack. Such a file may have given their usual keys to others."""


class Keys(Data, frozen=True, kw_only=True, omit_defaults=False):
    """The key for each action of the game screen. The arrows work whether or not the directions have letters too.

    An action that is added goes in `_LATER_ACTIONS` too, or its key could clash with one that a player has chosen.
    """

    left: str = ""
    down: str = ""
    up: str = ""
    right: str = ""
    done: str = "d"
    undo: str = "u"
    hint: str = "h"
    staff: str = "a"
    stack: str = "g"
    always: str = "y"
    orders: str = "n"
    break_in: str = "f"
    estimate: str = "e"
    skip: str = "s"
    replay: str = "b"
    list: str = "m"
    look: str = "i"
    jump: str = "j"
    cards: str = "k"
    zones: str = "z"
    numbers: str = "x"
    overview: str = "o"
    troops: str = "t"
    log: str = "l"
    review: str = "v"
    what_if: str = "w"
    position: str = "p"
    rules: str = "r"
    menu: str = "q"

    def check(self) -> None:
        """Raises MaproomError unless each key is one letter or sign, and has only one action."""
        default_keys = asdict(Keys())
        action_by_key = dict(_FIXED_KEYS)
        for action, key in asdict(self).items():
            if not key and not default_keys[action]:  # only an action with no default may go without a key
                continue
            if not _is_letter_or_sign(key):
                raise MaproomError(f"the key for {action} must be one letter or sign, not {quoted(key)}")
            if key in action_by_key:
                raise MaproomError(f"{quoted(key)} is the key for both {action_by_key[key]} and {action}: change one")
            action_by_key[key] = action


class Settings(Data, frozen=True, kw_only=True, omit_defaults=False):
    """Everything in the settings file."""

    version: int = VERSION
    theme: Theme = "standard"
    ascii: bool = False
    pace: Pace = "steady"
    quick_side: str = SIDE_FROM_RECORD
    """The player's side in a quick game: SIDE_FROM_RECORD, SIDES_IN_TURN or a side's id."""
    tutor: bool = False
    """Whether to be warned before a blunder."""
    line_mode: bool = False
    """Whether a club's member gets sentences in place of the full screen."""
    keys: Keys = Keys()


class SettingsFile(StoredFile):
    """One player's settings file, which need not exist."""

    def read(self) -> Settings:
        """Returns the settings: the defaults, if there never were any. Raises SaveError if the file is faulty."""
        with self._as_save_error("use"), self._offering_backup("use"):
            try:
                return _read(self.path)
            except UnreadableFile:
                if self._is_blank() and not self.has_good_backup():
                    return Settings()
                raise

    def write(self, settings: Settings) -> None:
        """Saves the settings. Raises MaproomError if their keys clash, or the file is faulty or can't be written."""
        import tomli_w  # imported here to keep start-up quick

        settings.keys.check()
        text = tomli_w.dumps(msgspec.to_builtins(settings))
        with self._as_save_error("save"):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._locked() as real_path:
            if self._is_blank():
                if disk.has_backup(real_path):
                    self._set_aside_copies(real_path)
            else:
                self._refuse_if_faulty()
            disk.write(real_path, text.encode())

    def _refuse_if_faulty(self) -> None:
        fault = self.fault()
        if fault is not None:
            raise SaveError("use", self.path, fault, "Correct that file or remove it, as it is never written over")

    def _is_blank(self) -> bool:
        """Whether there is no file, or nothing in it."""
        try:
            return not self.path.exists() or not read_stored_text(self.path, SIZE_LIMIT).strip()
        except UnreadableFile:
            return False

    def _check(self, path: Path) -> None:
        _read(path)


def _read(path: Path) -> Settings:
    """Raises UnreadableFile if the file is missing, empty or faulty."""
    text = read_stored_text(path, SIZE_LIMIT)
    if not text.strip():
        raise UnreadableFile("it is empty")
    try:
        return _parse(text)
    except MaproomError as error:
        raise UnreadableFile(error_clause(error)) from None


def _parse(text: str) -> Settings:
    data = parse_toml(text)
    check_version("settings format", data.get("version", 1), VERSION)
    _check_names(data, Settings)
    _check_names(data.get("keys"), Keys)
    _check_choice(data, "theme", get_args(Theme))
    _check_choice(data, "pace", get_args(Pace))
    if data.get("quick_side", SIDE_FROM_RECORD) != SIDE_FROM_RECORD:  # the usual one needs no scenario to be loaded
        sides = [side.id for side in loader.load_builtin(loader.DEFAULT).sides]
        _check_choice(data, "quick_side", (SIDE_FROM_RECORD, SIDES_IN_TURN, *sides))
    try:
        settings = msgspec.convert(data, Settings)
    except msgspec.ValidationError as error:
        raise UnreadableFile(f"it has a wrong value ({error})") from None
    keys = _with_later_actions(settings.keys, chosen=data.get("keys", {}))
    keys.check()
    return replace(settings, keys=keys)


def _with_later_actions(keys: Keys, chosen: Container[str]) -> Keys:
    """Gives each later action that the file doesn't mention its usual key or, if that is taken, a free one."""
    for action in _LATER_ACTIONS:
        if action not in chosen:
            others = asdict(keys)
            usual = others.pop(action)
            free = (key for key in (usual, usual.upper(), *ascii_uppercase) if key not in others.values())
            keys = replace(keys, **{action: next(free)})
    return keys


def _check_names(table: Any, struct_type: type[Data]) -> None:
    if not isinstance(table, dict):  # it is absent, or will be refused as a wrong value
        return
    known_names = struct_type.__struct_fields__
    for name in table:
        if name not in known_names:
            raise UnreadableFile(f"there is no setting {quoted(name)}; {suggestion(name, known_names)}")


def _check_choice(data: dict[str, Any], name: str, choices: tuple[str, ...]) -> None:
    if name in data and data[name] not in choices:
        raise UnreadableFile(f"its {name} must be {series(map(quoted, choices), 'or')}")


def _is_letter_or_sign(key: str) -> bool:
    return len(key) == 1 and key.isprintable() and not key.isspace() and not key.isdigit()
