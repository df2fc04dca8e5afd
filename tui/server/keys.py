"""SSH keys: the server's own, and reading those that members send in."""

import os
import re
import warnings
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import quoted
from maproom.saves.storage import disk
from maproom.saves.storage.errors import SaveError
from maproom.scenarios.textfile import UnreadableFile, error_clause, read_text

with warnings.catch_warnings(action="ignore"):  # of old ciphers that it offers, and that are not used here
    import asyncssh

_KEY_FILE_LIMIT = 2**20
_OWNER_ONLY_UMASK = 0o077
_LONGEST_NAME_SHOWN = 200

_KEY_STARTS = ("ssh-", "ecdsa-", "sk-", "----")
_PRIVATE_KEY = re.compile(r"PRIVATE KEY ?----|PuTTY-User-Key-File")
_ALGORITHM = re.compile(r"(?:sk-)?(?:ssh|ecdsa-sha2)-(?:ed25519|ed448|rsa|dss|nistp\d{3})[\w@.-]{0,30}(?= AAAA)")
_BLOCK_START = "----[- ]BEGIN "  # of a key that takes several lines, as PuTTY and OpenSSL save one
_BLOCK_END = "(?:---- END [A-Z2 ]+ ----|-----END [A-Z2 ]+-----)"
_BLOCK_OR_LINE = re.compile(
    rf"(?P<block>{_BLOCK_START}(?:(?!{_BLOCK_START})[\s\S])*?{_BLOCK_END})"
    r"|#.*"  # a comment
    rf"|.(?:(?!{_BLOCK_START}).)*"  # a line, up to any block that was joined to it
)
_BYTE_ORDER_MARK = "\ufeff"


def host_key(path: Path, if_missing: asyncssh.SSHKey | None = None) -> asyncssh.SSHKey:
    """Returns the server's key, which is made on the first start. Raises SaveError if it can't be made or read.

    `if_missing` is written in place of a new key. A damaged one is never replaced, as every player would be warned of
    an impostor.
    """
    try:
        with disk.locked(path):
            if not path.exists():
                _write_key(path, if_missing or asyncssh.generate_private_key("ssh-ed25519"))
        return asyncssh.read_private_key(path)
    except (OSError, ValueError) as error:
        raise SaveError("use the host key", path, error_clause(error)) from None


def _write_key(path: Path, key: asyncssh.SSHKey) -> None:
    old_umask = os.umask(_OWNER_ONLY_UMASK)
    try:
        disk.write(path, key.export_private_key())
    finally:
        os.umask(old_umask)


def key_text(key: asyncssh.SSHKey) -> str:
    """Returns a public key as the list of members stores it: in OpenSSH's form, without a comment."""
    algorithm, data, *_comment = key.export_public_key().decode(errors="replace").split()
    return f"{algorithm} {data}"


def public_keys(words: Sequence[str]) -> list[str]:
    """Returns the `key_text` of each key that a command's words give: as the keys themselves, or as their files.

    They may be in OpenSSH's form, PuTTY's or PEM. Raises MaproomError unless each is a key that can log in.
    """
    joined = " ".join(words)  # the shell splits a key's text into words
    if os.path.lexists(joined):
        return _read_keys(joined)
    looks_like_key = joined.lstrip().startswith(_KEY_STARTS) or _ALGORITHM.search(joined)
    if looks_like_key and not os.path.lexists(words[0]):
        return _parse_keys(joined, source="that")
    keys = []
    for file_name in words:
        keys += _read_keys(file_name)
    return keys


def _read_keys(file_name: str) -> list[str]:
    try:
        text = read_text(Path(file_name), _KEY_FILE_LIMIT)
    except UnreadableFile as error:
        raise SaveError("read the key", Path(file_name[:_LONGEST_NAME_SHOWN]), str(error)) from None
    return _parse_keys(text, source=file_name)


def _parse_keys(text: str, source: str) -> list[str]:
    """`source` is what an error calls the text."""
    if _PRIVATE_KEY.search(text):
        raise MaproomError(f"{source} is a private key, which its owner must keep: ask for the .pub file")
    lines = text.replace(_BYTE_ORDER_MARK, "").splitlines()  # files that were joined each bring a mark
    tidied = "\n".join(" ".join(line.split()) for line in lines)
    keys = []
    for part in _BLOCK_OR_LINE.finditer(tidied):
        try:
            if part["block"]:
                keys.append(_parse_key(part[0]))
            elif not part[0].startswith("#"):
                keys += _parse_line(part[0])
        except UnreadableFile as error:
            line_number = tidied.count("\n", 0, part.start()) + 1
            where = f"line {line_number} of {source}" if len(lines) > 1 else source
            raise MaproomError(f"{where} {error}. No key was added") from None
    if not keys:
        raise MaproomError(f"{source} holds no key")
    return keys


def _parse_line(line: str) -> list[str]:
    """A line holds several keys if their files were joined, and had no line ends."""
    if re.match(_BLOCK_START, line):
        raise UnreadableFile("begins a key that has no END line")
    starts = [algorithm.start() for algorithm in _ALGORITHM.finditer(line)]
    if not starts:
        raise UnreadableFile("is not a public key: one is a line that starts like 'ssh-ed25519 AAAA'")
    if starts[0] > 0:
        options = quoted(line[: starts[0]].strip())
        raise UnreadableFile(f"has {options} before its key. The server can't obey options, so delete that")
    return [_parse_key(line[start:end]) for start, end in pairwise([*starts, len(line)])]


def _parse_key(text: str) -> str:
    """Returns the `key_text` of one key. Raises UnreadableFile, with a clause that follows its subject."""
    if text.split()[0].endswith("-cert-v01@openssh.com"):
        raise UnreadableFile("is a certificate: ask for the .pub file that has no -cert in its name")
    try:
        key = asyncssh.import_public_key(text.encode())
    except ValueError:
        raise UnreadableFile("is not a public key: it is cut short, altered or broken across lines") from None
    if key.get_algorithm() == "ssh-dss":
        raise UnreadableFile("is a DSA key, which is too weak to log in with: ssh-keygen makes a new one")
    return key_text(key)
