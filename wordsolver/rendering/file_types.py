"""The kinds of file that a result can be saved as."""

PLAIN = ("txt", "json", "csv")
PICTURES = ("svg", "html", "pdf", "png", "jpg", "jpeg", "webp")

INKS = ("colour", "color", "black")
MOST_PER_PAGE = 12
