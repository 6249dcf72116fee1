"""An event's rules, pairings, standings and ratings. All of it follows from the facts in the event's record."""
