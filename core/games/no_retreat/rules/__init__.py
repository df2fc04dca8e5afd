"""The rules of No Retreat!, a module for each subject."""
