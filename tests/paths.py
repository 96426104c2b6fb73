from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "sample_saves"
PRACTICE = ROOT / "tests/practice"
SHARED = ROOT.parent / "shared"
CORPUS = SHARED / "corpus"

needs_shared = pytest.mark.skipif(not CORPUS.is_dir(), reason="../shared is absent")


def practice_file(name):
    return SAMPLES / name if (SAMPLES / name).exists() else PRACTICE / name
