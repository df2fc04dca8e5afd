"""A match at a keyboard: starting, saving, secrecy, reports and advice. Nothing here uses Textual."""
