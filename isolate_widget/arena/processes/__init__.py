"""Playing many games, in this process or in others. Start with `dispatch`."""
