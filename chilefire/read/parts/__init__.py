"""Step 3: each table's figures, as a `Part`."""
