"""What happens at a board, with no Jupyter in it. Start with `session`.

A browser sends an *intent*, such as a move. The session's one *mode* acts on it, and each person
at the board is sent a new *view*. `protocol` has both as types.
"""
