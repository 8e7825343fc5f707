from io import BytesIO

import pytest

from deskpet.packs.compiler import compile_pack
from deskpet.parsing.problems import SourceError
from deskpet_firmware.pack.reader import Pack
from support.pack_sources import MANIFEST, write_files, write_plain_base


@pytest.fixture(scope="session")
def plain_base(tmp_path_factory):
    return write_plain_base(tmp_path_factory.mktemp("base"))


class Species:
    """A species on the plain base. Each method takes the text of its files by name."""

    def __init__(self, folder, base):
        self.folder = write_files(folder, pack=MANIFEST)
        self._base = base

    def compile(self, **files):
        return compile_pack(write_files(self.folder, **files), self._base)

    def pack(self, **files):
        return Pack(BytesIO(self.compile(**files).data))

    def errors(self, **files):
        with pytest.raises(SourceError) as raised:
            self.compile(**files)
        return raised.value.problems


@pytest.fixture
def species(tmp_path, plain_base):
    return Species(tmp_path / "moth", plain_base)
