"""The module that holds the picture of each map, by the map's digest."""

MODULES = {"d93c73f8": "northern_france"}
