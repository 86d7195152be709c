from wordsolver.model.lexicon import Lexicon, _unpickle

__all__ = ["Lexicon", "_unpickle"]
