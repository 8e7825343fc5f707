import json
import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import RootModel

import deskpet
from deskpet.parsing.problems import SourceError
from deskpet.parsing.toml_file import MAX_KEY_PARTS, load

DOTS = "a." * 100


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "file.toml").write_text(text, "utf-8")
        return load(tmp_path / "file.toml", RootModel[dict]).root

    return read


@pytest.mark.parametrize("part", ["a", '"a"', "'a.b'", ' "\\"" ', '""'])
@pytest.mark.parametrize("place", ["{} = 1", "[{}]", "[[{}]]", "x = {{ y = '''z'''', {} = 1 }}"])
def test_a_key_of_thousands_of_parts_is_refused_before_it_is_parsed(read, monkeypatch, part, place):
    monkeypatch.delattr(tomllib, "loads")
    with pytest.raises(SourceError, match="line 2 has over 16 dotted parts"):
        read("# it's a key\n" + place.format(".".join([part] * 20_000)))


def test_a_key_at_the_limit_is_read(read):
    assert read(".".join("a" * MAX_KEY_PARTS) + " = 1.5")


@pytest.mark.parametrize("quotes", ['"', "'", '"""\n', "'''\n"])
def test_dots_in_strings_and_comments_do_not_count(read, quotes):
    assert read(f"# {DOTS}\nline = {quotes}{DOTS}{quotes.strip()}") == {"line": DOTS}


@given(st.text("a.\"'\\#\n ", max_size=20))
def test_no_string_hides_a_long_key_or_passes_for_one(read, text):
    line = f"line = {json.dumps(text + DOTS)}\n"
    assert read(line) == {"line": text + DOTS}
    with pytest.raises(SourceError, match="dotted parts"):
        read(f"{line}{DOTS}a = 1")


def test_every_file_of_a_user_goes_through_this_reader():
    sources = Path(deskpet.__file__).parent.rglob("*.py")
    readers = {path.name for path in sources if "tomllib" in path.read_text("utf-8")}
    assert readers <= {"toml_file.py", "rules.py"}  # the rules are shipped
