"""Small random changes to a JSON-like document, for the readers to meet."""

import json

from hypothesis import strategies as st

_ODD = [None, True, -1, 0, 1, 3, 6, 10**30, "", "F4", "BEF", "german", "chance", "roll", "over", "\x1b[2J", [], {}]


def _places(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from _places(node[key])


def mutated(document, random):
    """The document with one value removed, or replaced: by something odd, or by another of its own."""
    copy = json.loads(json.dumps(document))
    places = list(_places(copy))
    (parent, key), (other, its_key) = random.choice(places), random.choice(places)
    if random.random() < 0.3:
        del parent[key]
    else:
        parent[key] = random.choice([random.choice(_ODD), json.loads(json.dumps(other[its_key]))])
    return copy


def mutations(document):
    return st.randoms(use_true_random=True).map(lambda random: mutated(document, random))
