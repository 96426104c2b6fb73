"""How much a file may ask of the reader. docs/limits.md states the same figures."""

MEGABYTE = 2**20
JAVA_INT_LIMIT = 2**31  # VASSAL itself holds no larger coordinate

MAX_DECODED_BYTES = 512 * MEGABYTE
MAX_COMMAND_CHARACTERS = 16 * MEGABYTE
MAX_COMMANDS = 2_000_000
MAX_PIECES = 100_000
MAX_TRAITS = 5000
MAX_PROTOTYPES_PER_PIECE = 1000
MAX_WORK = 8_000_000

MAX_XML_BYTES = 64 * MEGABYTE
MAX_XML_ELEMENTS = 500_000
MAX_GRAFT_DEPTH = 100
MAX_DICE_BUTTONS = 500
MAX_BOARDS = 200
MAX_ZONES = 10_000
MAX_CELLS = 500_000
MAX_IMAGE_PIXELS = 250_000_000
MAX_IMAGE_BYTES = 256 * MEGABYTE


class Budget:
    """The work that one file may cause, in units of about a microsecond.

    A file's size does not bound its work: a line of 60 characters can move a stack of any height.
    """

    COMMAND = 8
    CHANGE = 12  # to one piece
    STEP = 40
    NEW_BOARDS = 20_000
    # For each piece concerned:
    INSERTION = 3  # into a pile
    RESTACKING = 2  # of a pile whose whole state is set
    HOST_TRIED = 6  # for something dropped on its pixel
    INVISIBLE_PASSED = 3  # in looking down a stack

    # How much of each cheaper kind of work makes one unit.
    CHAT_CHARACTERS = 8
    UNKNOWN_PIECE_CHARACTERS = 8
    COMMAND_CHARACTERS = 16
    STATE_CHARACTERS = 256
    PIECES_CARRIED = 8  # by a pile that moves
    PIECES_SEARCHED = 64  # for one that leaves the middle of a pile
    PIECES_SHIFTED = 1024  # up a pile, to make room beneath them

    def __init__(self) -> None:
        self._left = MAX_WORK
        self._paid: dict[int, object] = {}

    def is_new(self, shared: object) -> bool:
        """What many pieces share is paid for once."""
        known = id(shared) in self._paid
        self._paid[id(shared)] = shared
        return not known

    def spend(self, work: int) -> None:
        self._left -= work
        if self._left < 0:
            raise OverflowError("it is past the limit on the components, commands and changes in one file")
