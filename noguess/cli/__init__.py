"""The command line: all that knows of typer, rich, the terminal and the process."""
