"""Matches, tournaments and grades for bots, and adapters for learning libraries."""
