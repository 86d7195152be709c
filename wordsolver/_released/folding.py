from wordsolver.model.folding import Folding

__all__ = ["Folding"]
