"""The club server: an SSH gateway, and the app that each connection runs in a process of its own."""
