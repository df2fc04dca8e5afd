"""How the General's Wargame is shown and explained."""
