"""A static JupyterLite site, where Python runs in each visitor's browser. Start at `build.py`."""
