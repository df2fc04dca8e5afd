"""The module with the picture of each map, by the map's digest. `make pictures` writes this."""

MODULES = {
    "74e3df34": "europe",
    "49fb6c2c": "germany_red_storm",
    "bd0cd563": "germany_red_thunder",
    "d5656bb4": "northern_france",
    "18e31804": "pacific",
}
