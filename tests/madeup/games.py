"""Pieces, commands, saves and logs, as VASSAL writes them."""

import lzma
import zipfile
from itertools import chain
from typing import NamedTuple

ENCODINGS = ("hex", "xz", "xor", "plain")
FRAMINGS = ("nested", "flat", "mixed")
NAME = "Made-up"
MAP = "Main Map"
PLAYER = "pw-secret-1"
_KEY = 0xA7
_XOR = bytes(byte ^ _KEY for byte in range(256))


def sequence(delimiter, *tokens):
    """As SequenceEncoder."""
    texts = [str(token) for token in tokens]
    quoted = [f"'{text}'" if text[:1] == "\\" or text[:1] == text[-1:] == "'" else text for text in texts]
    return delimiter.join(text.replace(delimiter, "\\" + delimiter) for text in quoted)


def frame(links, framing="nested"):
    """Join traits, outermost first. 'mixed' nests at every other trait."""
    depth, text = 0, []
    for index, link in enumerate(links[:-1]):
        text += [sequence("\t", link).replace("\t", "\\" * depth + "\t"), "\\" * depth + "\t"]
        depth += framing == "nested" or (framing == "mixed" and index % 2 == 0)
    return "".join([*text, links[-1].replace("\t", "\\" * depth + "\t")])


class Trait(NamedTuple):
    type: str
    state: str = ""


def marker(**values):
    return Trait("mark;" + sequence(",", *values), sequence(",", *values.values()))


def dynamic(name, value):
    return Trait(f"PROP;{sequence(';', name)};false,0,100,false;", value)


def label(text):
    return Trait("label;;;10;0,0,0;;t;0;c;0;b;c;$pieceName$ ($label$);Dialog;0;0;", text)


def layer(name, images, titles=(), level=-1, follows=""):
    pictures = (sequence(",", *images), sequence(",", *(titles or [""] * len(images))))
    following = ("true" if follows else "false", follows, 1, 1, "false", "70,130", "", "")
    keys = ("Flip", 130, "", "", 130, "", "", 130, "", "", "", 1, "false", 0, 0)
    return Trait("emb2;" + sequence(";", *keys, *pictures, "true", name, "", "", *following), str(level))


def mask(by="null"):
    return Trait("obs;72,130;back.png;Mask;B;?;player:;Peek;;false;;", f"{by};")


def invisible(by="null"):
    return Trait("hide;73,130;Hide;255,255,255;player:;0.3", by)


def prototype(name):
    return Trait("prototype;" + sequence(";", name))


NO_STACK = Trait("immob;;N")
DELETE = Trait("delete;Delete;68,130;")
TRAIL = Trait("footprint;89,130;Trail;false;true;10;255,255,255;0,0,0;100;50;20;30;1.0;;;;", "false;;0;false")


class Counter(NamedTuple):
    id: object
    name: str
    traits: tuple[Trait, ...] = ()
    image: str = ""
    gpid: object = ""
    framing: str = "nested"

    @property
    def type(self):
        basic = "piece;" + sequence(";", "", "", self.image, self.name)
        return frame([*(trait.type for trait in self.traits), basic], self.framing)

    def state(self, at):
        return frame([*(trait.state for trait in self.traits), sequence(";", *at, self.gpid, 0)], self.framing)

    def add(self, at=("null", 0, 0)):
        return sequence("/", "+", self.id, self.type, self.state(at))

    def become(self, other, at):
        return sequence("/", "D", self.id, other.state(at), self.state(at))

    def embedded(self):
        """A trait that places this piece, and so holds all of its traits."""
        return Trait("placemark;" + sequence(";", "Place", "80,130", "null", self.add(), 0, 0, "false", "", "", 9, 0))


def stack(id, at, *pieces):
    return sequence("/", "+", id, "stack", sequence(";", *at, *pieces))


def deck(id, at, *cards, face_down=False):
    state = sequence(";", *at, str(face_down).lower(), sequence(",", *cards))
    return sequence("/", "+", id, "deck;true;0,0,0;40;40;Always;Always;false;false;false;;;;Deck", state)


def move(id, to, under="null", player=PLAYER):
    return sequence("/", "M", id, *to, under, "null", 0, 0, "null", player)


def say(text, speaker="Player"):
    return f"CHAT&lt;{speaker}&gt; - {text}"


def roll(result):
    return f"CHAT*** 1d6 = {result} *** &lt;Player&gt;"


def seat(player, side):
    return sequence("\t", "PLAYER", player, f"{side} player", side)


def choose_boards(*boards, on=MAP):
    """Each board is its name, with '/rev' if it is turned round, its column and its row."""
    return "\t".join([on + "BoardPicker", *(str(field) for board in boards for field in board)])


def set_turn(*indices, tracker=0):
    """The state of a tracker whose levels each hold the next."""
    state = ()
    for index in reversed(indices):
        state = (sequence(";", index, 0, 0, "true", *state),)
    return sequence("\t", f"TURNTurnTracker{tracker}", sequence("|", 0, *state))


def metadata(name, version):
    about = f"<version>{version}</version><VassalVersion>3.7.26</VassalVersion><name>{name}</name>"
    return f'<data version="1">{about}</data>'


def write_game(path, position=(), steps=(), encoding="hex", name=NAME, version="1"):
    """A save, or with steps a log. A step is one command or a list of them. Both may be generators."""
    logged = ("\\\x1b".join("LOG\t" + each for each in ([step] if isinstance(step, str) else step)) for step in steps)
    commands = ("\x1b" + command for command in chain(position, ["end_save"], logged))
    return write_stream(path, (text.encode() for text in chain(["begin_save"], commands)), encoding, name, version)


def write_stream(path, chunks, encoding="hex", name=NAME, version="1"):
    """With no name, the file has no metadata, like the oldest ones."""
    packer = lzma.LZMACompressor(preset=0)
    header, encode = {
        "hex": (b"!VCSK%02x" % _KEY, lambda data: data.translate(_XOR).hex().encode()),
        "xor": (b"!VOBS%c" % _KEY, lambda data: data.translate(_XOR)),
        "xz": (b"", packer.compress),
        "plain": (b"", bytes),
    }[encoding]
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        with archive.open("savedGame", "w") as member:
            member.writelines(chain([header], map(encode, chunks)))
            member.write(packer.flush() if encoding == "xz" else b"")
        if name:
            archive.writestr("moduledata", metadata(name, version))
            archive.writestr("savedata", metadata(name, version))
    return path
