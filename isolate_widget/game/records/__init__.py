"""Reading and writing records. Start with `writing`, which shows the format."""
