"""The process, the options that commands share, and the running of a job. It knows no command."""
