"""Step 2: where a sheet's tables are, and what their rows and columns stand for."""
