"""Lessons, their goals, the course and the puzzles."""
