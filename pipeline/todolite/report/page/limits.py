"""What keeps the page small on any corpus."""

MAX_BYTES = 9_500_000
DROPS_SHARE, CORRECTIONS_SHARE = 0.12, 0.3  # of those bytes, at most
MAX_CHARACTERS = 200  # of a text in a table
MAX_ROWS, MAX_COLUMNS = 100, 8

MAX_TODOS = 40_000
MAX_LABELS = 50  # of one kind, on one to-do
MAX_WORDS = 40  # tokens of a to-do; core and non-core elements of a frame
MAX_LABEL_CHARACTERS = 1200  # more than ingest lets through, since a correction quotes them exactly
MAX_CHOICES = 2000  # values of one facet, or frames
