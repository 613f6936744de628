"""Making, keeping and finding the endgame tables. `core.endgames` has their layout."""
