"""Finds every board of a class that reaches a score. docs/proof.md explains the method."""
