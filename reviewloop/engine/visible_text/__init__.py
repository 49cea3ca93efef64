"""From a draft as it is written to what its reader sees, with offsets that lead back."""
