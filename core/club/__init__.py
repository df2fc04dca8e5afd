"""Games that the members of a club share."""
