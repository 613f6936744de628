"""The anywidget model: what the browser is told, and what it may ask."""
