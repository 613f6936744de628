"""What a board can be doing. Each mode owns its intents and its part of the view."""
