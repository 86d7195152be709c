"""What web pages, word processors' files and workbooks share. Each becomes rows of cells."""
