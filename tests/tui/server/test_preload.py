"""multiprocessing swallows an ImportError in the fork server's preload, so a fault there would only slow each login."""

import subprocess
import sys


def test_the_preload_imports_all_that_a_session_needs_and_none_of_the_sites_libraries():
    code = "import sys, maproom.tui.server.gateway.preload; print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    imported = set(run.stdout.split())
    assert "maproom.tui.server.screens.lobby" in imported
    assert imported.isdisjoint({"asyncssh", "flask", "jinja2", "segno", "waitress", "werkzeug"})
