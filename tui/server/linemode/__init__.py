"""The club as sentences and typed words, for screen readers and narrow windows. No Textual, and no escape codes."""
