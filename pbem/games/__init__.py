"""One folder a rulebook. Games register through the entry point group `pbem.games`."""
