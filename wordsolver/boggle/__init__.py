"""Boggle: words along paths of neighbouring cells."""
