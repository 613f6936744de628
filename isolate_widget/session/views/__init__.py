"""What a board is sent to draw. Start with `game`, the part that every mode has."""
