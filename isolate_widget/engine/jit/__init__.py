"""Compiling the core with numba, and running it uncompiled until that is done.

Start with `builds`, which loads a backend for a board. `linking` makes backends, `compiler` is the
only module that imports numba, and `cache` keeps the machine code on disk.
"""
