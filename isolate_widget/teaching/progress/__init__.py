"""What learners have done, and the gradebook.

A lesson keeps its `records` through `store`, in a `progressfile`. To follow a class's files to
their table, start with `gradebook`.
"""
