"""Step 4: the parts of every file as one set of `Figures`."""
