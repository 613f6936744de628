"""Moves, diagrams and tables as text. Start with `positions`."""
