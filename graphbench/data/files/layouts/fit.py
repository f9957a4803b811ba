"""What each layout says about a table."""

from enum import IntEnum


class Fit(IntEnum):
    NO = 0
    POSSIBLE = 1  # nothing speaks against it
    CERTAIN = 2  # the table has this layout's marks, which chance would hardly give
