"""What every layer uses: words, errors, results, files and workers."""
