"""The engine's inner loops: plain Python that runs as it is, or compiled by `engine.jit`.

Start with `layout`, then `moves`. Python calls only the functions in `entries`.

Every function here is annotated, since its signature is compiled from that. It may use integers,
floats, `Bits` and `Memory`, and may call itself or a function defined before it. It is inlined
unless it has a mark from `primitives`.
"""
