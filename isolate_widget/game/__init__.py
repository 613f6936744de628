"""A game: its tree of moves, its names and its notes. Start with `game`, the public `Game`."""
