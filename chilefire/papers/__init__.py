"""The Chilean paper: its printed tables beside computed ones."""
