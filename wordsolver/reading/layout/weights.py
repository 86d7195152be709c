"""What each part of a reading is worth. The reading with the highest total is taken."""

# A grid earns 1 for each letter in separated cells, and these in place of that. Marks earn nothing.
UNSPACED_CELL = 0.95
GAPPED_CELL = 0.9  # unspaced, with spaces among the cells
DIGIT = 0.3  # of a cell's worth, as tables of numbers are mostly something else
PROPER_GRID = 0.01  # for being unbroken, and again for having two dimensions
# Rows that all read as words are more likely a list, and earn no more than this.
ROWS_OF_WORDS = 5.0
ONE_WORD = 3.5  # the same for a single row, which is more likely the title of even a 2x2 grid
# Another grid in the same file needs this much, unless it has the form of one that was taken.
FURTHER_GRID = 14.0

# An entry of a list earns one of these. A word that chance would put in the grid earns between the two.
FOUND = 3.0
ABSENT = 0.5

# And it pays for what makes it unlikely.
OTHER_CASE = 1.2  # than the words that are found
OTHER_MARKER = 1.2  # no bullet or number, where they have one
STRAY_MARK = 0.7  # punctuation or a digit that words rarely hold
LONG_PHRASE = 1.0  # for each word past the third
NO_WORD = 3.0  # a single letter, or a number beside a grid of letters
REPEATED = 1.0  # absent, and on many lines: a label or a remark
UNSUPPORTED = 2.0  # in a paragraph that nothing shows to be a list
CUT_AT_SPACE = 0.6
ABSENT_PART = 3.0  # absent, and cut from what could be a phrase

# A line pays for leaving text out, and for being split unlike the rest of its paragraph.
DROPPED_FIELD = 0.2
OWN_SPLIT = 1.0
SKIPPED_INSIDE = 1.5  # a first line may be skipped for nothing, as it may be a title
# Every line earns this when one column is taken from a table of equal rows.
TABLE_ROW = 1.0
