"""Positions and games as text and as pictures."""
