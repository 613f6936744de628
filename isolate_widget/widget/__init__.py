"""The widgets, which give a session traits and a comm. Start with `base`, then `board`."""
