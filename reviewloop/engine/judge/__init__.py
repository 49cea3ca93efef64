"""What code makes of a judge's answers."""
