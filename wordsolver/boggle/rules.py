"""`Rules`, under the name that pickles from release 1.0 know it by."""

from wordsolver.model.rules import Rules

__all__ = ["Rules"]
