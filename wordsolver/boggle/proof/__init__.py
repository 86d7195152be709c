"""Lists every board that reaches a score. docs/background/proof.md explains the method."""
