"""SSH keys: the server's own, and reading those that members send in."""

import os
import warnings
from pathlib import Path

from maproom.core.engine.errors import MaproomError
from maproom.saves.storage import disk
from maproom.saves.storage.errors import SaveError
from maproom.scenarios.textfile import UnreadableFile, error_clause, read_text

with warnings.catch_warnings(action="ignore"):  # of old ciphers that it offers, and that are not used here
    import asyncssh

_KEY_FILE_LIMIT = 2**20
_OWNER_ONLY_UMASK = 0o077
_LONGEST_FILE_NAME = 255
_LONGEST_NAME_SHOWN = 200

_BLOCK_START = "----"  # of a key that takes several lines, as PuTTY saves one
_KEY_STARTS = ("ssh-", "ecdsa-", "sk-", _BLOCK_START)


def host_key(path: Path) -> asyncssh.SSHKey:
    """Returns the server's key, which is made on the first start. Raises SaveError if it can't be made or read.

    A damaged one is never replaced, as every player would be warned of an impostor.
    """
    try:
        with disk.locked(path):
            if not path.exists():
                _write_new_key(path)
        return asyncssh.read_private_key(path)
    except (OSError, ValueError) as error:
        raise SaveError("use the host key", path, error_clause(error)) from None


def _write_new_key(path: Path) -> None:
    old_umask = os.umask(_OWNER_ONLY_UMASK)
    try:
        disk.write(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
    finally:
        os.umask(old_umask)


def key_text(key: asyncssh.SSHKey) -> str:
    """Returns a public key as the list of members stores it: in OpenSSH's form, without a comment."""
    algorithm, data, *_comment = key.export_public_key().decode(errors="replace").split()
    return f"{algorithm} {data}"


def fingerprint(text: str) -> str:
    """Returns the fingerprint of a public key's text, or words that say that it isn't one."""
    try:
        return asyncssh.import_public_key(text).get_fingerprint()
    except ValueError:
        return "(not a key)"


def public_keys(given: str) -> list[str]:
    """Returns the `key_text` of each key in `given`, which is either the keys themselves or the name of their file.

    They may be in OpenSSH's form or PuTTY's. Raises MaproomError unless there is at least one, and nothing else.
    """
    if given.lstrip().startswith(_KEY_STARTS) and not os.path.lexists(given[:_LONGEST_FILE_NAME]):
        return _parse_keys(given, source="that")
    try:
        text = read_text(Path(given), _KEY_FILE_LIMIT)
    except UnreadableFile as error:
        raise SaveError("read the key", Path(given[:_LONGEST_NAME_SHOWN]), str(error)) from None
    return _parse_keys(text, source=given)


def _parse_keys(text: str, source: str) -> list[str]:
    """`source` is what an error calls the text."""
    if "PRIVATE KEY" in text or "PuTTY-User-Key-File" in text:
        raise MaproomError(f"{source} is a private key, which its owner must keep: ask for the .pub file")
    keys = []
    for number, part in enumerate(_split_into_keys(text), 1):
        try:
            keys.append(key_text(asyncssh.import_public_key(part.encode())))
        except ValueError:
            which = f"key {number} of {source}" if number > 1 else source
            raise MaproomError(
                f"{which} is not a public key: one is a line that starts like 'ssh-ed25519 AAAA'"
            ) from None
    if not keys:
        raise MaproomError(f"{source} holds no key")
    return keys


def _split_into_keys(text: str) -> list[str]:
    lines = []
    for line in text.splitlines():
        tidied = " ".join(line.split())
        if tidied and not tidied.startswith("#"):
            lines.append(tidied)
    if text.lstrip().startswith(_BLOCK_START):
        return ["\n".join(lines)]
    return lines
