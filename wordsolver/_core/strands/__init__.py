"""Covers a board with words, each cell once."""
