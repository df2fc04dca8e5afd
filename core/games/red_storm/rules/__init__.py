"""The rules of Red Storm Rising, a module for each subject."""
