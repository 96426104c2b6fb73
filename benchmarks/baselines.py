"""What reading is compared with. None of these makes sense of the commands; each only decodes the stream.

python benchmarks/baselines.py floor|bytewise|xorwise|pywargame FILE
"""

import binascii
import sys
import zipfile

_HEADER = len("!VCSK")


def floor(path):
    """Inflate, unhex and XOR, each with one library call a chunk."""
    with zipfile.ZipFile(path) as archive, archive.open("savedGame") as member:
        key = int(member.read(_HEADER + 2)[_HEADER:], 16)
        table = bytes(byte ^ key for byte in range(256))
        while chunk := member.read(2**18):
            binascii.a2b_hex(chunk).translate(table)


def bytewise(path):
    """Each pair of hex digits in turn, as the Python peers do."""
    with zipfile.ZipFile(path) as archive:
        digits = archive.read("savedGame")[_HEADER:]
    key = int(digits[:2], 16)
    return bytes(int(digits[at : at + 2], 16) ^ key for at in range(2, len(digits), 2)).decode()


def xorwise(path):
    """The quickest way that still loops over bytes: only the XOR is done in Python."""
    with zipfile.ZipFile(path) as archive:
        data = binascii.a2b_hex(archive.read("savedGame")[_HEADER:])
    key = data[0]
    return bytes(byte ^ key for byte in data[1:]).decode()


def pywargame(path):
    from pywargame.vassal.save import SaveIO

    return SaveIO.readSave(path)


if __name__ == "__main__":
    {"floor": floor, "bytewise": bytewise, "xorwise": xorwise, "pywargame": pywargame}[sys.argv[1]](sys.argv[2])
