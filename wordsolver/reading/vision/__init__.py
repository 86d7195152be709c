"""Reading pictures. Importing a module here needs the `photo` extra."""
