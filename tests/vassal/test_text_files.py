import pytest

from vassal_umpire.adapters.files import read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["", "hex,name\r\n0101,Minsk\r\n", "hex,name\r\n0101,Königsberg\r\n"])
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, encoding, text):
    path = tmp_path / "terrain.csv"
    path.write_bytes(text.encode(encoding))
    assert read_text(path) == text
