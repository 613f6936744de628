"""A static site, where Python runs in each visitor's browser. Start at `build.py`.

`visit.py` is the part that runs there. Its other half is in `js/src/site`.
"""
