"""Why a move is good or bad, as facts that are proved and as words for a child.

Start with `reasons`, which has `explain`. `wins` asks the engine for the facts, and `words` says
them. `hints` and `story` put them in order for a person who is playing, or has played, and
`retry` rules on their second try. `reviews` goes over a whole game.
"""
