"""The rules of Red Thunder, a module for each subject."""
