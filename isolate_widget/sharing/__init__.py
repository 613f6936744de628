"""Reaching people who have installed nothing: invitations, and the static site."""
