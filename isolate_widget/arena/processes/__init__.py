"""Playing a match's games in threads and processes. Start with `dispatch`."""
