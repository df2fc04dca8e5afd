"""The ways in: the Textual app, line mode, the engine protocol and the command line."""
