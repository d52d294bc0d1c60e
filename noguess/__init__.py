"""The application: command line, files, batches and the report."""

__version__ = "0.1.0"
