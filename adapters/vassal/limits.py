"""How much a file may ask of the reader. docs/limits.md states the same figures."""

MAX_DECODED_BYTES = 512 * 2**20
MAX_COMMAND_CHARACTERS = 16 * 2**20
MAX_COMMANDS = 2_000_000
MAX_PIECES = 100_000
MAX_TRAITS = 5000
MAX_PROTOTYPES_PER_PIECE = 1000
MAX_WORK = 8_000_000

MAX_XML_BYTES = 64 * 2**20
MAX_XML_ELEMENTS = 500_000
MAX_GRAFT_DEPTH = 100
MAX_DICE_BUTTONS = 500
MAX_BOARDS = 200
MAX_ZONES = 10_000
MAX_CELLS = 500_000
MAX_IMAGE_PIXELS = 250_000_000
MAX_IMAGE_BYTES = 256 * 2**20


class Budget:
    """The work that one file may cause, in units of about a microsecond.

    Its size does not bound that: a line of 60 characters can move a stack of any height.
    """

    COMMAND = 8
    CHANGE = 12  # to one piece
    STEP = 40
    NEW_BOARDS = 20_000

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
