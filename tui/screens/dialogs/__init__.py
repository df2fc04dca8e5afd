"""Screens that ask or show one thing, for any other screen to use: menus, forms and pages."""
