"""Files past each stated limit. Each function writes one, `scale` times smaller, and returns the save."""

from itertools import chain, repeat

from tests.madeup import games as g
from tests.madeup.games import MAP, Counter
from tests.madeup.modules import board, game_map, hex_grid, write_extension, write_module, xml

MEMORY_CAP = 2**30
MB = 2**20
EXCESSES = {}


def excess(write):
    def write_with_module(folder, scale=1):
        write_module(folder / "made-up.vmod", game_map(board(hex_grid(), width=20_000, height=20_000)))
        return write(folder / "game.vlog", scale) or g.write_game(folder / "game.vlog")

    EXCESSES[write.__name__.replace("_", " ")] = write_with_module
    return write


def _units(number, *traits):
    return (Counter(n, "Unit", traits).add((MAP, n % 300 * 56, n // 300 * 56)) for n in range(number))


def _stack_of(number):
    return chain(_units(number), [g.stack("s", (MAP, 0, 0), *range(number))])


@excess
def decoded_size(path, scale):
    return g.write_game(path, repeat("NOTES\t" + "x" * (MB // scale), 520), encoding="xor")


@excess
def one_long_command(path, scale):
    return g.write_game(path, ["NOTES\t" + "x" * (40 * MB // scale)], encoding="xz")


@excess
def empty_stacks(path, scale):
    return g.write_game(path, (f"+/{n}/stack/null;0;0" for n in range(2_100_000 // scale)), encoding="plain")


@excess
def pieces(path, scale):
    return g.write_game(path, _units(101_000 // scale), encoding="plain")


@excess
def traits_on_one_piece(path, scale):
    return g.write_game(path, [Counter(1, "Unit", (g.DELETE,) * 5001, framing="flat").add()])


@excess
def traits_in_all(path, scale):
    unit = Counter("ID", "Unit", tuple(g.marker(**{f"M{n}": "ID"}) for n in range(4000)), framing="flat")
    text = unit.add((MAP, 0, 0))
    return g.write_game(path, (text.replace("ID", str(n)) for n in range(2500 // scale)), encoding="plain")


@excess
def values_in_one_trait(path, scale):
    marks = (g.Trait(f"mark;{n}" + ",ab" * (2 * MB // scale)) for n in range(70))
    return g.write_game(
        path, (Counter(n, "U", (mark,)).add((MAP, 0, 0)) for n, mark in enumerate(marks)), encoding="xor"
    )


@excess
def steps(path, scale):
    return g.write_game(path, _units(1), (g.move(0, (MAP, n, n % 999)) for n in range(10**6 // scale)), "plain")


@excess
def chat_lines(path, scale):
    return g.write_game(path, (), repeat(g.say("again"), 1_500_000 // scale), "plain")


@excess
def a_tall_stack_moved_often(path, scale):
    return g.write_game(path, _stack_of(20_000 // scale), (g.move("s", (MAP, n, 0)) for n in range(5000)))


@excess
def a_tall_stack_shuffled(path, scale):
    moves = (g.move(n % 50, (MAP, 0, 0), under=n % 50 + 100) for n in range(500_000 // scale))
    return g.write_game(path, _stack_of(90_000 // scale), moves, "plain")


@excess
def loose_pieces_on_one_pixel(path, scale):
    loose = (Counter(n, "Unit", (g.NO_STACK,)).add((MAP, 0, 0)) for n in range(50_000 // scale))
    return g.write_game(path, loose, repeat(g.move(0, (MAP, 0, 0)), 5000), "plain")


@excess
def changes_of_board(path, scale):
    return g.write_game(path, _units(1), (g.choose_boards(("A", n, 0)) for n in range(100_000 // scale)))


@excess
def module_size(path, scale):
    write_module(path.with_name("made-up.vmod"), " " * (65 * MB // scale))


@excess
def module_components(path, scale):
    write_module(path.with_name("made-up.vmod"), "<a/>" * (10**7 // scale))


@excess
def module_nesting(path, scale):
    write_module(path.with_name("made-up.vmod"), "<a>" * 5000 + "</a>" * 5000)


@excess
def grafts(path, scale):
    module = write_module(path.with_name("made-up.vmod"), xml("PieceWindow") * (100_000 // scale))
    write_extension(module, "more.vmdx", *((("PieceWindow", n), "<a/>") for n in range(5000 // scale)))
