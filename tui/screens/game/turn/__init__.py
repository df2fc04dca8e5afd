"""A turn, shown: the page of its battles, and its replay step by step."""
