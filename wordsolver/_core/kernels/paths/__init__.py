"""The steps of the searches along paths."""
