"""The campaign with Flames of War tables in place of the dice."""
