"""Making puzzles: word searches, boards for games like Boggle, and Strands."""
