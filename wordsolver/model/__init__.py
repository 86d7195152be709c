"""The values that every other part passes round. They open no files and keep no hidden state."""
