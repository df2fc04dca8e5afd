"""Textual parses its style sheets afresh for each app, and the tests start hundreds."""

from textual.css.parse import parse

_parsed = {}


def parse_once(*source, variable_tokens, **options):
    """As Textual's `parse`, but the same sheet with the same theme gives the rules that it gave before."""
    theme = tuple((name, *(token.value for token in tokens)) for name, tokens in variable_tokens.items())
    key = (source, theme, tuple(options.items()))
    if key not in _parsed:
        _parsed[key] = list(parse(*source, variable_tokens=variable_tokens, **options))
    return _parsed[key]
