"""What an event puts on paper and into spreadsheets."""
