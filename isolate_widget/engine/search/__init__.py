"""Driving the core's searches from Python. Start with `running`."""
