"""The sizes past which input gets a `LimitError`. The core's integer widths rely on them."""

MAX_CELLS = 100_000_000
MAX_WORDS = 50_000_000
MAX_TEXT_BYTES = 1 << 30
MAX_LETTERS = 1_000
MAX_SYMBOLS = 65_000
MAX_OCCURRENCES = 50_000_000
MAX_PIXELS = 120_000_000
MAX_PAGES = 2_000
