"""Compiling the core with numba, and running it until that is done. Start with `builds`."""
