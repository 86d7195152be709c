"""The word lists that come with the package, and the code that opens them."""
