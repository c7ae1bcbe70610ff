"""One module for each command. Each adds itself to `chilefire.cli.app.app`."""
