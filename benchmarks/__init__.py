"""Times wordsolver against its peers: python -m benchmarks --help"""
