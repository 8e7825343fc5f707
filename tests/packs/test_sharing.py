"""A pack as it arrives from someone else."""

import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest

from deskpet import DeskpetError
from deskpet.packs import archive
from deskpet.packs.locate import pack_bytes, source_folder
from deskpet_firmware.pack import layout
from support.pack_sources import MANIFEST, write_files

COMPILED = Path(__file__).parents[1] / "fixtures" / "pack-v1.pack"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


def zipped(files):
    with ZipFile("moth.zip", "w") as file:
        for name, content in files.items():
            file.writestr(name, content)
    return "moth.zip"


def test_credits_travel_in_the_compiled_file(deskpet, species):
    stated = 'author = "Zoë"\nlicence = "CC-BY-4.0"\nversion = "1.2"'
    Path("moth.pack").write_bytes(species.compile(pack=MANIFEST + stated).data)
    summary = deskpet("pack", "check", "moth.pack").stdout
    assert summary.startswith("moth (version 1.2; author Zoë; licence CC-BY-4.0): ")


def test_the_longest_credits_fit_the_description_and_longer_are_refused(species):
    longest = "".join(f'{key} = "{"é" * 32}"\n' for key in ("author", "licence", "version"))
    rest = f'format = 2\nname = "{"m" * 24}"\nfriend = "{"ı" * 20}"\ntint = "#ffffff"\n'
    assert species.pack(pack=rest + longest).count(layout.ABOUT) < layout.MAX_ABOUT_BYTES - 120
    (error,) = species.errors(pack=MANIFEST + f'author = "{"é" * 33}"')
    assert error.key == "author"


@pytest.mark.parametrize("command", ["check", "build"])
def test_a_compiled_file_is_taken_bare_or_zipped(deskpet, command):
    assert deskpet("pack", command, COMPILED).exit_code == 0
    files = {"out/m.pack": COMPILED.read_bytes(), "__MACOSX/out/._m.pack": "x"}
    assert deskpet("pack", command, zipped(files)).stdout.startswith("moth: ")


@pytest.mark.parametrize("inside", ["", "moth/", "moth-main/packs/moth/", "moth\\"])
def test_zipped_sources_are_found_at_any_depth(inside):
    files = {f"{inside}pack.toml": MANIFEST, f"{inside}moments.toml": "nap = 1"}
    with pytest.raises(DeskpetError, match=r"^moth\.zip\S+moments\.toml: nap: "):
        pack_bytes(zipped(files))


@pytest.mark.slow
def test_a_zip_compiles_as_its_folder_does(deskpet):
    deskpet("pack", "new", "moth")
    Path("moth/phrase.toml").touch()
    shutil.make_archive("moth", "zip", base_dir="moth")
    warnings = []
    assert pack_bytes("moth.zip", warnings.extend) == pack_bytes("moth")
    assert [one.file for one in warnings] == [Path("moth.zip/moth/phrase.toml")]
    assert deskpet("pack", "translate", "moth.zip", "motte", "--language", "de").exit_code == 0
    assert Path("motte/art/body.png").exists()


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"notes.txt": ""}, "holds no pack.toml"),
        ({"a/pack.toml": "", "b/pack.toml": ""}, "several packs: a, b"),
        ({"pack.toml": " " * 2000}, "holds over"),
    ],
)
def test_a_zip_that_is_not_one_pack_is_explained(monkeypatch, files, cause):
    monkeypatch.setattr(archive, "MAX_UNZIPPED_BYTES", 1000)
    with pytest.raises(DeskpetError, match=cause):
        pack_bytes(zipped(files))


def test_a_zip_cut_short_is_explained():
    path = Path(zipped({"pack.toml": MANIFEST}))
    path.write_bytes(path.read_bytes()[:40])
    with pytest.raises(DeskpetError, match="damaged zip"):
        pack_bytes(path)


def test_a_folder_one_level_off_means_the_pack():
    Path("cat/cat/art").mkdir(parents=True)
    inner = write_files(Path("cat/cat"), pack=MANIFEST)
    assert source_folder("cat") == inner
    assert source_folder("cat/cat/art") == inner.resolve()
    write_files(Path("cat/dog"), pack=MANIFEST)
    with pytest.raises(DeskpetError, match="several packs: cat, dog"):
        source_folder("cat")
