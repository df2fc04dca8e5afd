"""Files on disk: their formats, safe writing, and the player's library of them."""
