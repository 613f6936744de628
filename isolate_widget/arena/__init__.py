"""Matches between bots, and adapters for PettingZoo and OpenSpiel."""
