"""The sizes past which input is refused."""

MEGABYTE = 1024 * 1024

MAX_FILE_BYTES = 50 * MEGABYTE
MAX_UNPACKED_BYTES = 250 * MEGABYTE
MAX_ROWS = 1_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 25_000_000
# Of a label that a dialog offers, since it lists them all.
MAX_CLASSES = 200
MAX_LINE_CHARACTERS = 2_000_000
# JSON is commonly written as one line, so any file that is within the limit on size may be.
MAX_JSON_LINE_CHARACTERS = MAX_FILE_BYTES
# The most that Python's csv module takes.
MAX_CELL_CHARACTERS = 131_072
MAX_SWEEP_PAIRS = 5_000_000
MAX_PICTURE_SIDE = 64
MAX_PICTURE_VALUES = 8_000_000
