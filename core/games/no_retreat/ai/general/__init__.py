"""The colonel and the marshal: what the shared search needs to know of No Retreat!"""
