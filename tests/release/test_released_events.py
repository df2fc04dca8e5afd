"""An event saved by release e44ac9d opens whole, prints, and takes the next result."""

import pytest

from support import release
from support.release import assert_kept

pytestmark = pytest.mark.parametrize("name", ["tournament", "open-play"])


@pytest.fixture
def path(name, tmp_path):
    return release.copy_file(f"events/{name}.json", tmp_path)


@pytest.fixture
def expected(name):
    stored = release.stored_json(f"events/{name}.expected.json")
    if name == "tournament":
        for moment in ("event", "after_next_result"):
            stored[moment] = release.with_results_corrected(stored[moment])
        headings, *rows = [line.split(",") for line in stored["spreadsheets"]["results.csv"].splitlines()]
        lines = [",".join(map(str, row)) + "\n" for row in [headings, *release.corrected_results(rows)]]
        stored["spreadsheets"]["results.csv"] = "".join(lines)
    return stored


def test_an_event_has_its_standings_pairings_audit_log_and_map(path, expected):
    assert_kept(expected["event"], release.describe_event(path))


def test_an_event_prints_the_same_files_and_spreadsheets(path, expected, maproom, tmp_path):
    folder = tmp_path / "printouts"
    code, _, errors = maproom("print", path, "--to", folder)
    assert (code, errors) == (0, "")
    assert set(expected["printouts"]) <= {file.name for file in folder.iterdir()}
    for file_name, text in expected["spreadsheets"].items():
        assert (folder / file_name).read_text("utf-8") == text


def test_an_event_takes_the_next_result_and_keeps_its_audit_log(path, expected):
    release.enter_next_result(path)
    event = release.describe_event(path)
    assert_kept(expected["after_next_result"], event)
    earlier_lines = expected["event"]["book"]["audit"]
    assert_kept(earlier_lines, event["book"]["audit"][: len(earlier_lines)])
