"""The people at a board, and what they must agree on. Start with `participants`."""
