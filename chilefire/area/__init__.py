"""The size of single fires."""
