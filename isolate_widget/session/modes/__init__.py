"""What a board can be doing: `play`, `review`, `edit` or `lesson`. Start with `mode`.

The first three share what is in `game`, `menu` and `hosting`, each of which builds on the last.
`story` completes `review`.
"""
