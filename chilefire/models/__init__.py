"""Models: frozen specs that fit a prepared series."""
