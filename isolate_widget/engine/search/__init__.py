"""Driving the core's searches from Python.

Start with `running`: every search is a `Run` of one or more `workspace`s. In those, `proving` finds
forced wins, `deepening` and `sampler` rank the moves, and `traps` chooses among equal ones.
"""
