"""The chapters of the rules pages. Each rule is in our own words, with its source and the scenario's figures."""
