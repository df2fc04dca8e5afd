"""The rules of Blitzkrieg France, a module for each subject."""
