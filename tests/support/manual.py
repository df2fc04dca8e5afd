"""The examples in the docs, for tests to run."""

import re

from support.games import ROOT


def examples(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", (ROOT / "docs" / page).read_text(), re.MULTILINE | re.DOTALL)
