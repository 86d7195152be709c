"""Find words in letter grids: along straight lines (word search) and along paths (Boggle)."""

__version__ = "1.0.0"
