"""Words along paths of neighbouring cells."""
