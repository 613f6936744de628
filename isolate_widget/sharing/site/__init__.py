"""A static JupyterLite site, in which Python runs in each visitor's browser."""
