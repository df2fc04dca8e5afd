import codecs
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from maproom.scenarios.textfile import UnreadableFile, decode_text, read_stored_text
from support.games import DATA

WESTERN = "Zoë Müller\nFrançois Lefèvre\nJosé Muñoz\n"
GREEK = "Γιώργος Παπαδόπουλος\nΕλένη Νικολάου\n"
POLISH = "Łukasz Wójcik\nLech Wałęsa\n"


@pytest.mark.parametrize(
    ("text", "encoding"), [(POLISH, "utf-8"), (POLISH, "utf-16"), (WESTERN, "cp1252"), (GREEK, "cp1253")]
)
def test_the_guessed_encoding_comes_with_the_text(text, encoding):
    decoded = decode_text(text.encode(encoding))
    assert decoded.text == text
    assert codecs.lookup(decoded.encoding).name == encoding


def test_a_given_encoding_is_used_in_place_of_a_guess():
    assert decode_text(POLISH.encode("cp1250"), "cp1250") == (POLISH, "cp1250")
    with pytest.raises(UnreadableFile, match="not a text file in utf-8"):
        decode_text(POLISH.encode("cp1250"), "utf-8")


def test_marks_are_dropped_and_line_ends_are_made_alike():
    assert decode_text(b"\xef\xbb\xbfa\r\nb\rc\n\x1a").text == "a\nb\nc\n"


def test_built_in_scenarios_and_saves_are_read_without_the_slow_detector():
    script = """
import sys
from pathlib import Path
from maproom.saves.storage.save_file import SaveFile
from maproom.scenarios import loader
loader.load_builtin(loader.DEFAULT)
SaveFile(Path(sys.argv[1])).read()
sys.exit("chardet" in sys.modules)
"""
    subprocess.run([sys.executable, "-c", script, DATA / "save-format-1.json"], check=True)


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\x1a")))
def test_whatever_maproom_stores_reads_back_as_utf8(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "stored.json"
    stored = f'{{\n "format": "maproom-save",\n "name": "{text}"}}'
    path.write_bytes(stored.encode())
    assert read_stored_text(path, 10_000) == stored
