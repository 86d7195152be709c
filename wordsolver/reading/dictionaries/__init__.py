"""Word lists of any size, streamed from their files into a lexicon."""
