"""From a list of words to the packed trie."""
