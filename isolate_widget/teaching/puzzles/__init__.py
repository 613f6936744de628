"""The puzzles that ship, and finding and grading new ones. Start with `puzzle`."""
