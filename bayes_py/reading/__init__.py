"""Data as people type, paste and save it. The rules are in docs/data.md."""
