"""A game: its tree of moves, its piles and its outcome."""
