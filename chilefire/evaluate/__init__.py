"""Models scored on seasons that they had not seen."""
