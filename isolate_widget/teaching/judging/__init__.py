"""Ruling on a learner's moves. Start with `referee`."""
