"""What happens at a board, with no Jupyter in it."""
