"""Fuzz one parser with atheris (pip install atheris; Linux or macOS).

python -m tests.fuzz TARGET [-max_total_time=60] [other libFuzzer options]

Each new kind of failure is printed once and saved in the current folder, and the run goes on.
Move such a file to tests/fuzz/found/ to make it a test.
"""

import sys
import tempfile
import traceback
import zlib
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["vassal_umpire"]):
    from tests.fuzz.targets import Targets
    from vassal_umpire.core.plugins import Registry

    Registry.discover()


def main(name="", *options):
    if name not in Targets.NAMES:
        sys.exit(f"{__doc__}\nTargets: {', '.join(Targets.NAMES)}")
    folder = Path(tempfile.mkdtemp(prefix="umpire-fuzz-"))
    targets, seen = Targets(folder), set()
    (corpus := folder / "corpus").mkdir()
    for number, seed in enumerate(targets.seeds(name)):
        (corpus / str(number)).write_bytes(seed)

    def try_one(data):
        try:
            targets.run(name, data)
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            kind = (type(error), frame.filename, frame.lineno, isinstance(error, AssertionError) and str(error)[-30:])
            if kind not in seen:
                seen.add(kind)
                (path := Path(f"{name}-{zlib.crc32(data):08x}")).write_bytes(data)
                print(f"FAILED {path}: {error!r:.300} at {frame.filename}:{frame.lineno}", flush=True)

    atheris.Setup([sys.argv[0], "-max_total_time=60", "-timeout=10", *options, str(corpus)], try_one)
    atheris.Fuzz()


main(*sys.argv[1:])
