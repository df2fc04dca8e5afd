"""The computer players of Red Storm Rising."""
