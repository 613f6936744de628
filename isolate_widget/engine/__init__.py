"""The computer player, the solver and game review."""
