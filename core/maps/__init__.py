"""Area and hex maps, and finding reach, distances and routes on them."""
