"""Trains the letter model, and draws the pages that it is tried on. See docs/background/vision.md."""
