"""The limits on input, which docs/input-formats.md states."""

MIB = 2**20

RECORD_BYTES = 16 * MIB
DOCUMENT_BYTES = 64 * MIB  # one line or one wrapper object, such as a page of jobs; a bare array has no limit
NESTING_LEVELS = 1000
COLUMNS = 2000
KEY_SETS = 100_000
PREAMBLE_BYTES = 64 * 1024

# These two refuse nothing. DuckDB needs about a dozen times a text's size to write it as JSON.
CHUNK_BYTES = 32 * MIB  # a row group of the archive, and a group of small files
PIECE_BYTES = 8 * MIB  # what a large table is cut into
EXPANSION_RATIO = 500
FREE_EXPANSION_BYTES = 1024 * MIB
