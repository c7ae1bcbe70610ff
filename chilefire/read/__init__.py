"""Files in, tidy figures out."""
