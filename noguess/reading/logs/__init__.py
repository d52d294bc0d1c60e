"""Logs of plays."""
