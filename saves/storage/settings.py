"""A player's settings, as TOML that they may edit. docs/settings.md describes the file."""

from pathlib import Path
from typing import Any, Final, Literal, get_args

import msgspec
from msgspec.structs import asdict

from maproom.core.display.journal import Pace
from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.scenario import Data
from maproom.core.engine.user_text import quoted
from maproom.core.engine.validation import suggestion
from maproom.saves.storage import disk
from maproom.saves.storage.save_file import SaveError
from maproom.scenarios.textfile import UnreadableFile, check_version, parse_toml, read_text, reason

VERSION: Final = 1
SIZE_LIMIT: Final = 2**20

Theme = Literal["standard", "colour-blind", "monochrome"]

_FIXED_KEYS = {"c": "chat", ":": "typing a move", "?": "help", **dict.fromkeys("+=-", "zoom")}


class Keys(Data, frozen=True, kw_only=True, omit_defaults=False):
    """For the game screen. The arrows work whether or not the four ways have letters too.

    A job that is added must start with no key, or it could clash with one that a player has chosen.
    """

    left: str = ""
    down: str = ""
    up: str = ""
    right: str = ""
    done: str = "d"
    undo: str = "u"
    hint: str = "h"
    estimate: str = "e"
    skip: str = "s"
    list: str = "m"
    look: str = "i"
    jump: str = "j"
    cards: str = "k"
    zones: str = "z"
    overview: str = "o"
    troops: str = "t"
    log: str = "l"
    review: str = "v"
    what_if: str = "w"
    position: str = "p"
    rules: str = "r"
    menu: str = "q"

    def check(self) -> None:
        taken = dict(_FIXED_KEYS)
        for (action, key), usual in zip(asdict(self).items(), asdict(Keys()).values(), strict=True):
            if not (key or usual):
                continue
            if len(key) != 1 or not key.isprintable() or key.isspace() or key.isdigit():
                raise MaproomError(f"the key for {action} must be one letter or sign, not {quoted(key)}")
            if taken.setdefault(key, action) != action:
                raise MaproomError(f"{quoted(key)} is the key for both {taken[key]} and {action}: change one")


class Settings(Data, frozen=True, kw_only=True, omit_defaults=False):
    version: int = VERSION
    theme: Theme = "standard"
    ascii: bool = False
    pace: Pace = "steady"
    keys: Keys = Keys()


class SettingsFile:
    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> Settings:
        """The usual settings, if there is no file."""
        try:
            return _parse(read_text(self.path, SIZE_LIMIT)) if self.path.exists() else Settings()
        except (MaproomError, OSError) as error:
            raise SaveError("use", self.path, reason(error)) from None

    def write(self, settings: Settings) -> None:
        import tomli_w

        settings.keys.check()
        try:
            self.read()
        except SaveError as error:
            raise MaproomError(f"{error}. Correct that file or remove it, as it is never written over") from None
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with disk.locked(self.path):
                disk.write(self.path.resolve(), tomli_w.dumps(msgspec.to_builtins(settings)).encode())
        except OSError as error:
            raise SaveError("save", self.path, reason(error)) from None


def _parse(text: str) -> Settings:
    data = parse_toml(text)
    check_version("settings format", data.get("version", 1), VERSION)
    _check_names(data, Settings)
    _check_names(data.get("keys"), Keys)
    for name, allowed in (("theme", get_args(Theme)), ("pace", get_args(Pace))):
        if data.get(name, allowed[0]) not in allowed:
            raise UnreadableFile(f"its {name} must be {series(map(quoted, allowed), 'or')}")
    try:
        settings = msgspec.convert(data, Settings)
    except msgspec.ValidationError as error:
        raise UnreadableFile(f"it has a wrong value ({error})") from None
    settings.keys.check()
    return settings


def _check_names(table: Any, kind: type[Data]) -> None:
    for name in table if isinstance(table, dict) else ():
        if name not in kind.__struct_fields__:
            raise UnreadableFile(f"there is no setting {quoted(name)}; {suggestion(name, kind.__struct_fields__)}")
