"""Key files as people send them: every key is added, or the cause is named."""

from functools import cache

import pytest

from maproom.saves.club.folder import ClubFolder
from maproom.tui.cli import main
from maproom.tui.server.keys import asyncssh, key_text
from support.ssh import key_of

BOTH = (key_text(key_of("one")), key_text(key_of("two")))
ONE, TWO = BOTH
ONE_BLOCK = key_of("one").export_public_key("rfc4716").decode().replace("\n", '\nComment: "Zoë\'s"\n', 1)
TWO_BLOCK = key_of("two").export_public_key("rfc4716").decode()
TWO_PEM = key_of("two").export_public_key("pkcs8-pem").decode()

GOOD_FILES = {
    "lines": f"# my keys\n{ONE} zoë@home\n\n{TWO}\tMY PRIVATE KEY\n",
    "blocks": ONE_BLOCK + TWO_BLOCK,
    "block then line": ONE_BLOCK + TWO,
    "line then block": f"{ONE}\n{TWO_BLOCK}",
    "pem": ONE_BLOCK + TWO_PEM,
    "indented": "".join(f"  {line} \n" for line in (ONE_BLOCK + TWO_BLOCK).splitlines()),
    "lines joined with no line end": f"{ONE} me@home{TWO} me@work",
    "bare keys joined with no line end": ONE + TWO,
    "blocks joined with no line end": ONE_BLOCK.strip() + TWO_BLOCK,
    "a line and a block joined with no line end": f"{ONE} me@home{TWO_BLOCK}",
    "joined with a byte order mark": f"{ONE}\n\ufeff{TWO}\n",
}


@cache
def bad_files():
    certificate = key_of("one").generate_user_certificate(key_of("two"), "two").export_certificate().decode()
    dsa_key = asyncssh.generate_private_key("ssh-dss").export_public_key().decode()
    return {
        "is a private key": key_of("two").export_private_key().decode(),
        "ask for the .pub file": "PuTTY-User-Key-File-3: ssh-ed25519\nEncryption: none\n",
        "can't obey options": f'from="10.0.0.1",no-pty {TWO}',
        "line 2 of": "Regards, Zoe",
        "broken across lines": f"{TWO[:40]}\n{TWO[40:]}",
        "no END line": TWO_BLOCK.partition("---- END")[0] + ONE_BLOCK,
        "is a certificate": certificate,
        "is a DSA key": dsa_key,
    }


def stored_keys():
    return {name: member.keys for name, member in ClubFolder().members.current().items()}


@pytest.mark.parametrize("form", GOOD_FILES)
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_every_key_in_a_file_is_added(form, encoding, newline, tmp_path):
    path = tmp_path / "keys.pub"
    path.write_text(GOOD_FILES[form], encoding, newline=newline)
    assert main(["member", "add", "zoe", str(path)]) == 0
    assert stored_keys() == {"zoe": BOTH}


def test_keys_may_come_in_several_files_or_as_words(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ssh-one.pub").write_text(ONE)
    (tmp_path / "two.pub").write_text(TWO_BLOCK)
    assert main(["member", "add", "files", "ssh-one.pub", "two.pub"]) == 0
    assert main(["member", "add", "words", *f"{ONE} me@home {TWO} me@work".split()]) == 0
    assert stored_keys() == {"files": BOTH, "words": BOTH}


def test_what_is_not_a_usable_key_is_named_and_nothing_is_added(tmp_path, capsys):
    path = tmp_path / "keys.pub"
    for cause, text in bad_files().items():
        path.write_text(f"{ONE}\n{text}", "utf-8")
        assert main(["member", "add", "zoe", str(path)]) == 1
        assert cause in capsys.readouterr().err
    assert stored_keys() == {}
