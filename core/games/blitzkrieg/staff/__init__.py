"""The colonel, the marshal and the staff's estimates. They think on a sand table: a quick model of the rules."""
