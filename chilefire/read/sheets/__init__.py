"""Step 1: bytes to sheets of cells."""
