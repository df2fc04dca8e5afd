"""The colonel and the marshal: what they tell the shared search, and how they play each step."""
