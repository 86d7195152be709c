"""What each part of a reading is worth. The reading with the highest total is taken."""

# A reading is unsure if another, which changes the answers, comes this close to it.
CLOSE = 1.0

# Text in a picture that was read with less confidence is a word only if the grid spells it.
LEGIBLE = 0.6

# A grid earns 1 for each letter in separated cells, and these in place of that. Marks earn nothing.
UNSPACED_CELL = 0.95
GAPPED_CELL = 0.9  # unspaced, with spaces among the cells
DIGIT = 0.3  # of a cell's worth, as tables of numbers are mostly something else
PROPER_GRID = 0.01  # for being unbroken, and again for having two dimensions
# How like a grid the best of them looks is counted in the same way, and with these.
WORDY_CELL = 0.2  # in a row that reads as a word or as code, and for a cell of several letters
WORD_BESIDE = 0.5  # is taken off for each other word on a row's line
LATTICE = 4.0  # for a block of letters: 3x3 or more with separators, a square from 4x4, or one set apart
STATED_SIZE = 12.0  # for standing under a line that gives its size
# "No puzzle here" earns points for each line that a puzzle would not explain.
OTHER_LINE = 1.0
NO_PUZZLE = 12.0  # past this many points, it grows only slowly,
LONG_TEXT = 0.03  # by this for each line
# Another grid in the same file needs this much, unless it has the form of one that was taken.
FURTHER_GRID = 14.0

# An entry of a list earns one of these. A word that is in the grid earns from LUCKY to FOUND: the less likely
# it is to be there by chance, the more.
FOUND = 3.0
LUCKY = 0.6
ABSENT = 0.1

# An entry pays for being set unlike the words that are found.
OTHER_CASE = 2.0  # capitals among small letters, or the reverse
OTHER_CAPITAL = 1.2  # `Otter` among `heron` and `newt`, unless it is one word among others
# And for what words rarely are.
STRAY_MARK = 0.7  # punctuation or a digit
LONG_PHRASE = 0.5  # absent: for each word past the second
NO_WORD = 3.0  # a single letter, or a number beside a grid of letters
REPEATED = 1.0  # absent, and on many lines: a label or a remark
CUT_AT_SPACE = 0.6
ABSENT_PART = 3.5  # absent, and cut from what could be a phrase

# A line of a list earns this in a paragraph that is a list by its words, its heading or its place.
SUPPORTED = 0.5
UNSUPPORTED = 0.5  # it pays this in any other, if no word at all is found
SKIPPED = 100.0  # any other line pays this in a file that is meant as a list, if no word at all is found
TABLE_ROW = 1.5  # when one column is taken from a table of equal rows
# It pays for being set unlike the lines that are found.
OTHER_MARKER = 1.2  # no bullet or number, where they have one
OTHER_ROLE = 2.0  # a heading, a link or a button, where they are none
OTHER_SIZE = 6.0  # times the logarithm of the ratio of the sizes, beyond SIZE_SLACK
SIZE_SLACK = 0.2
# And for these.
ECHO = 1.5  # its paragraph mostly repeats another
DROPPED_FIELD = 0.2
DROPPED_WORD = 0.8  # in addition, if a field that is left out is one word

# A reading pays for each change from one line to the next.
START = 2.0  # the list starts in a paragraph that nothing supports
NEW_SECTION = 0.5  # the list goes on under a heading that does not name it
PART_LIKE = 1.5  # of two like lines that touch, only one is in the list
PART_UNLIKE = 0.4  # the same for unlike lines, or if the first may be a title
SWITCH = 0.5  # a line is split in another way than the one before
LABEL = 1.2  # from here on, a label such as `Bonus:` is left out of each line
PICK = 1.5  # from here on, one field is picked from each line
