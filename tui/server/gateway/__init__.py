"""The SSH server: who gets in, and the process that each connection is given."""
