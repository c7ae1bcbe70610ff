"""One series on a regular calendar."""
