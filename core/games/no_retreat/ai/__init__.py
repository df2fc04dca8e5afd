"""The computer players of No Retreat!"""
