"""Small random changes to a JSON-like document, for the readers to meet."""

import json

from hypothesis import strategies as st

_ODD = [None, True, -1, 0, 1, 3, 6, 10**30, "", "F4", "BEF", "german", "chance", "roll", "over", "\x1b[2J", [], {}]


def _places(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from _places(node[key])


@st.composite
def mutations(draw, document):
    """The document with one value replaced or removed."""
    copy = json.loads(json.dumps(document))
    places = list(_places(copy))
    parent, key = places[draw(st.randoms(use_true_random=False)).randrange(len(places))]
    if draw(st.booleans()):
        del parent[key]
    else:
        parent[key] = draw(st.sampled_from(_ODD))
    return copy
