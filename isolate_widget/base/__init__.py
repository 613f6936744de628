"""What any program needs, with nothing of the game in it: errors, files, text, locks and jobs."""
