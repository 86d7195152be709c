from wordsolver.model.grid import Grid, _restore

__all__ = ["Grid", "_restore"]
