"""The rules of Isolate and their text forms. Standard library only."""
