"""Lists every board that reaches a score. docs/proof.md explains the method."""
