"""The rulebook: what a position is, which moves are legal, what they do, and how a game ends.

The rules are functions of a `State`. Start with `placing`, `sliding`, `playing` and `endings`, and
then `refusals`, which says why a move is illegal. `Position` is their public face, and `History`
adds the rule of repetition. `notation` turns positions and moves into text and back.
"""
