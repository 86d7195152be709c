"""Finds every board of a class that reaches a score. docs/background/proof.md explains the method."""
