"""SSH keys: the server's own, and reading those that members send in."""

import os
import warnings
from pathlib import Path

from maproom.core.engine.errors import MaproomError
from maproom.saves.storage import disk
from maproom.saves.storage.save_file import SaveError
from maproom.scenarios.textfile import UnreadableFile, read_text, reason

with warnings.catch_warnings(action="ignore"):  # of old ciphers that it offers, and that are not used here
    import asyncssh

_KEY_FILE_LIMIT = 2**20


def host_key(path: Path) -> asyncssh.SSHKey:
    """Made on the first start. A damaged one is never replaced, as every player would be warned of an impostor."""
    try:
        with disk.locked(path):
            if not path.exists():
                mask = os.umask(0o077)
                try:
                    disk.write(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
                finally:
                    os.umask(mask)
        return asyncssh.read_private_key(path)
    except (OSError, ValueError) as error:
        raise SaveError("use the host key", path, reason(error)) from None


def key_text(key: asyncssh.SSHKey) -> str:
    return " ".join(key.export_public_key().decode(errors="replace").split()[:2])


def fingerprint(text: str) -> str:
    try:
        return asyncssh.import_public_key(text).get_fingerprint()
    except ValueError:
        return "(not a key)"


def public_keys(given: str) -> list[str]:
    """From a key's text, or from a file with one or more: in OpenSSH's form, or as PuTTY saves one."""
    text, source = given, "that"
    if not given.lstrip().startswith(("ssh-", "ecdsa-", "sk-", "----")) or os.path.lexists(given[:255]):
        try:
            text, source = read_text(Path(given), _KEY_FILE_LIMIT), given
        except UnreadableFile as error:
            raise SaveError("read the key", Path(given[:200]), str(error)) from None
    if "PRIVATE KEY" in text or "PuTTY-User-Key-File" in text:
        raise MaproomError(f"{source} is a private key, which its owner must keep: ask for the .pub file")
    lines = [" ".join(line.split()) for line in text.splitlines() if line.strip() and not line.lstrip().startswith("#")]
    found = []
    for number, part in enumerate(["\n".join(lines)] if text.lstrip().startswith("----") else lines, 1):
        try:
            found.append(key_text(asyncssh.import_public_key(part.encode())))
        except ValueError:
            which = f"key {number} of {source}" if number > 1 else source
            raise MaproomError(
                f"{which} is not a public key: one is a line that starts like 'ssh-ed25519 AAAA'"
            ) from None
    if not found:
        raise MaproomError(f"{source} holds no key")
    return found
