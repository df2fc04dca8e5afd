"""An event's site, for the phones in the room. It always runs in a process of its own."""
