"""Bytes to text, JSON, XML, CSV and workbooks, each by a library. None knows of puzzles."""
