"""A miniatures event: its roster, tables, results and standings, joined to a campaign map."""
