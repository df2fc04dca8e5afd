"""The rules of Cataclysm, a module for each subject."""
