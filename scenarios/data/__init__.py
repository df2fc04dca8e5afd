"""One TOML file for each scenario, named for its id."""
