"""What a plan may bring about, by the rules' own odds: in this turn's battles, and in the threats of the next."""
