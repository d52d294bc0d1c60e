"""The application: command line, files, batches and the report."""

__version__ = "0.2.0"
