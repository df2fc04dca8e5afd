"""One-turn problems: what one holds, how an answer is judged, which comes next, and a player's progress."""
