"""The shape of art.toml and home.toml, and how a species' files are laid over the base pack's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import AfterValidator, Field, StrictInt

from deskpet.parsing.problems import Problem, SourceError
from deskpet.parsing.toml_file import Table, load, one_of
from deskpet_firmware.brain.life.bond import LEVELS
from deskpet_firmware.brain.situation import HOURS
from deskpet_firmware.brain.vocabulary import CLIPS, LOOKS, MOODS, SEASONS
from deskpet_firmware.pack.layout import MAX_OWN_MOMENTS, MAX_SHELF, MAX_TAKES

MAX_LAYERS = 32
MAX_SHEETS = 64
MAX_SCENERY = 48
MAX_NOTES = 40
MAX_HERTZ = 4080
HOME = "home.toml"
NAME = r"[A-Za-z_]\w*"
IMAGE = re.compile(r"[\w-]+\.(?i:gif|png|webp)(:\w+)?")  # a file under art/, and perhaps a tag
_IMAGE_SUFFIXES = (".png", ".gif", ".jpg", ".jpeg", ".bmp", ".webp", ".json")
_FIGURE_SCRIPTS = Path(__file__).with_name("figure.toml")
_LENT_LAYERS = ("cheeks", "mouth", "left", "right")

Value = TypeVar("Value")


def _a_name(text: str) -> str:
    if not (text.isascii() and text.isidentifier()):
        raise ValueError(f"'{text}' is not a name. Use a letter, then letters, digits or '_'.")
    return text


def _a_colour(text: str) -> str:
    if len(text) != 7 or text[0] != "#" or text[1:].strip("0123456789abcdefABCDEF"):
        raise ValueError(f"'{text}' is not a colour. Write it like \"#ffa040\".")
    return text


def _an_image(text: str) -> str:
    if not IMAGE.fullmatch(text):
        raise ValueError(f'\'{text}\' names no image. Write it like "body.png" or "cat.png:idle".')
    return text


Name = Annotated[str, AfterValidator(_a_name)]
Colour = Annotated[str, AfterValidator(_a_colour)]
Coordinate = Annotated[StrictInt, Field(ge=-999, le=999)]
Length = Annotated[StrictInt, Field(ge=1, le=256)]
Point = tuple[Coordinate, Coordinate]
_Padding = Annotated[StrictInt, Field(ge=0, le=256)]
_InImage = Annotated[StrictInt, Field(ge=0, le=4096)]
_Count = Annotated[StrictInt, Field(ge=1, le=4096)]
_Milliseconds = Annotated[StrictInt, Field(ge=1, le=60_000)]
_Zoom = Annotated[float, Field(ge=0.001, le=16, strict=True)]
_OnScreen = Annotated[StrictInt, Field(ge=-32, le=159)]
ScreenPoint = tuple[_OnScreen, _OnScreen]
Sound = Annotated[
    list[Annotated[StrictInt, Field(ge=0, le=MAX_HERTZ)]], Field(max_length=MAX_NOTES)
]


class Sheet(Table):
    parts: str = "rest"
    size: tuple[Length, Length] | None = None
    pivot: Point | None = None
    outline: bool = False
    props: bool = False
    anchors: dict[Name, dict[Name, Point]] = Field(default={})


class ImageSettings(Table):
    """How one file under art/ was exported."""

    lit: Annotated[str, one_of(("light", "dark", "colour"))] | None = None
    background: Colour | None = None
    scale: Length | None = None
    margin: _Padding = 0
    spacing: _Padding = 0
    cell: tuple[_Count, _Count] | None = None  # of a sheet of frames that has no JSON
    frames: _Count | None = None  # how many of them are played
    milliseconds: list[_Milliseconds] = Field(default=[])
    zoom: _Zoom | None = None  # in place of the figure's


class FigureTable(Table):
    image: Annotated[str, AfterValidator(_an_image)] = "body.png"
    face: Annotated[str, one_of(("own", "lent"))] | None = None
    eyes: list[tuple[_InImage, _InImage, Length, Length]] | None = Field(default=None, max_length=8)
    blink: _Count | None = None  # the frame of `image` in which its eyes are shut
    hat: tuple[_InImage, _InImage] | None = None
    zoom: _Zoom | None = None


class Layer(Table):
    on: Name | None = None
    at: Point = (0, 0)
    sheet: Name | None = None
    part: str | None = None
    mirrored: bool = False


class Idle(Table):
    steps: str
    looks: dict[Annotated[str, one_of(LOOKS)], str] = Field(default={})


class When(Table):
    """Each list that is given must hold the present."""

    seasons: list[Annotated[str, one_of(SEASONS)]] = Field(default=[])
    hours: list[Annotated[str, one_of(HOURS)]] = Field(default=[])
    moods: list[Annotated[str, one_of(MOODS)]] = Field(default=[])
    bond: Annotated[StrictInt, Field(ge=0, lt=len(LEVELS))] = 0


class Pastime(When):
    steps: str
    keepsake: str = ""


class Take(Pastime):
    of: Annotated[str, one_of(CLIPS)]


class ArtFile(Table):
    figure: FigureTable | None = None
    images: dict[str, ImageSettings] = Field(default={})
    sheets: dict[Name, Sheet] = Field(default={}, max_length=MAX_SHEETS)
    layers: dict[Name, Layer] = Field(default={}, max_length=MAX_LAYERS)
    lights: dict[Name, Colour] = Field(default={})
    sounds: dict[Name, Sound] = Field(default={})
    poses: dict[Name, str] = Field(default={})
    looks: dict[Annotated[str, one_of(LOOKS)], str] = Field(default={})
    idles: dict[Annotated[str, one_of(MOODS)], Idle] = Field(default={})
    clips: dict[Annotated[str, one_of(CLIPS)], str] = Field(default={})
    pastimes: dict[Name, Pastime] = Field(default={}, max_length=MAX_TAKES // 3)
    takes: dict[Name, Take] = Field(default={}, max_length=MAX_TAKES // 3)
    moments: dict[Name, str] = Field(default={}, max_length=MAX_OWN_MOMENTS)


class HomeSheet(Sheet):
    of: Literal["keepsakes", "wearables", "pictures"] | None = None


class Wear(Table):
    on: Name = "hat"
    at: Point = (0, 0)


class PieceKeys(When):
    part: str = ""
    mirrored: bool = False
    front: bool = False
    furnishing: str = ""


class Piece(PieceKeys):
    at: ScreenPoint


class Plant(Table):
    sheet: Name
    at: ScreenPoint


class Shelf(Table):
    at: list[ScreenPoint] = Field(max_length=MAX_SHELF)


class HomeFile(Table):
    sheets: dict[Name, HomeSheet] = Field(default={}, max_length=MAX_SHEETS)
    scenery: dict[Name, Piece] | None = Field(default=None, max_length=MAX_SCENERY)
    wear: Wear | None = None
    plant: Plant | None = None
    shelf: Shelf | None = None


@dataclass(frozen=True)
class Entry(Generic[Value]):
    """A value and where it was written. Inherited values make do with the parts a species has."""

    value: Value
    file: Path
    key: str
    inherited: bool

    def error(self, message: str) -> SourceError:
        return SourceError([Problem(self.file, self.key, message)])


class ArtSource:
    """The art of some folders, each laid over those before it. Twins are read only `in_colour`."""

    def __init__(self, folders: Sequence[Path], in_colour: bool = False) -> None:
        self.folders = folders
        self.in_colour = in_colour
        self._images_used: set[Path] = set()
        self.own_file = folders[-1] / "art.toml"
        paths = (folder / "art.toml" for folder in folders)
        self._files = {path: load(path, ArtFile) for path in paths if path.exists()}
        self.warnings: dict[Path, Problem] = {}  # the first about each image
        own = self._files.get(self.own_file)
        self.figure = (
            Entry(own.figure, self.own_file, "figure", False) if own and own.figure else None
        )
        self.layers: dict[str, Entry[Layer]]
        self._lay_over()
        homes = (folder / HOME for folder in folders)
        self.homes = {path: load(path, HomeFile) for path in homes if path.exists()}

    def use_own_face(self) -> None:
        """Puts a figure's scripts between the base's and the species', and lends it no parts."""
        own = {self.own_file: self._files.pop(self.own_file)}
        self._files |= {_FIGURE_SCRIPTS: load(_FIGURE_SCRIPTS, ArtFile)} | own
        self._lay_over()
        self.layers = {
            name: layer
            for name, layer in self.layers.items()
            if not (layer.inherited and name in _LENT_LAYERS)
        }

    def _lay_over(self) -> None:
        self.sheets: dict[str, Entry[Sheet]] = self._merged("sheets")
        self.lights: dict[str, Entry[str]] = self._merged("lights")
        self.sounds: dict[str, Entry[list[int]]] = self._merged("sounds")
        self.poses: dict[str, Entry[str]] = self._merged("poses")
        self.looks: dict[str, Entry[str]] = self._merged("looks")
        self.idles: dict[str, Entry[Idle]] = self._merged("idles")
        self.clips: dict[str, Entry[str]] = self._merged("clips")
        self.moments: dict[str, Entry[str]] = self._merged("moments")
        # A species that has pastimes keeps to them, and one that redraws a clip drops its takes.
        amused = [path for path, file in self._files.items() if file.pastimes]
        self.pastimes: dict[str, Entry[Pastime]] = (
            self._table(amused[-1], "pastimes") if amused else {}
        )
        if self.figure:  # which has too few drawings to do without the base's
            self.pastimes = self._merged("pastimes")
        self.takes: dict[str, Entry[Take]] = {
            name: take
            for name, take in self._merged("takes").items()
            if not take.inherited or self.clips.get(take.value.of, take).inherited
        }
        # Layers are an ordered whole, so they are replaced together and never mixed.
        rigged = [path for path, file in self._files.items() if file.layers]
        self.layers = self._table(rigged[-1], "layers") if rigged else {}

    def home_table(self, table: str) -> Entry[Any] | None:
        """A table of home.toml that is inherited whole."""
        for path, file in reversed(self.homes.items()):
            if (value := getattr(file, table)) is not None:
                return Entry(value, path, table, inherited=path.parent != self.own_file.parent)
        return None

    def image_path(self, *names: str, only_in: Path | None = None) -> Path | None:
        """The first of these files under art/, looking in the species before the base."""
        folders = [only_in] if only_in else reversed(self.folders)
        paths = (folder / "art" / name for folder in folders for name in names)
        found = next((path for path in paths if path.is_file()), None)
        if found:
            self._images_used.add(found)
        return found

    def film_paths(self) -> list[Path]:
        """The images that scripts play."""
        stepped: list[Entry[Any]] = [
            *self.idles.values(),
            *self.pastimes.values(),
            *self.takes.values(),
        ]
        scripts = [one.value.steps for one in stepped]
        scripts += [one.value for one in (*self.clips.values(), *self.moments.values())]
        lines = (line.partition("#")[0] for line in "\n".join(scripts).splitlines())
        words = re.split(r"[\s|]+", " ".join(lines))
        names = dict.fromkeys(word.partition(":")[0] for word in words if IMAGE.fullmatch(word))
        return [path for name in names if (path := self.image_path(name))]

    def sheet_of_base(self, name: str) -> Sheet | None:
        file = self._files.get(self.folders[0] / "art.toml")
        return file.sheets.get(name) if file else None

    def is_own(self, image: Path) -> bool:
        return image.is_relative_to(self.folders[-1] / "art")

    @property
    def has_own_body(self) -> bool:
        """Whether the species drew any of its creature, as opposed to its props."""
        return bool(self.figure) or self._has_drawn_in("art") or self._has_drawn_in("art/colour")

    @property
    def has_one_bit_body(self) -> bool:
        return self.has_own_body and not self._has_drawn_in("art/colour")

    def _has_drawn_in(self, folder: str) -> bool:
        sheets = (name for name, sheet in self.sheets.items() if not sheet.value.props)
        files = (f"{name}{suffix}" for name in sheets for suffix in (".png", ".gif"))
        return any((self.folders[-1] / folder / file).is_file() for file in files)

    def settings_of(self, image: Path) -> ImageSettings:
        """They come from the pack that has the image, whichever pack's sheet cuts it up."""
        file = self._files.get(image.parents[1] / "art.toml")
        return (file.images if file else {}).get(image.stem, ImageSettings())

    def unused_settings(self) -> list[Entry[ImageSettings]]:
        used = {path.stem for path in self._images_used if self.is_own(path)}
        own = self._table(self.own_file, "images") if self.own_file in self._files else {}
        return [entry for name, entry in own.items() if name not in used]

    def unused_images(self) -> list[Path]:
        """Those of the last folder that nothing has asked for."""
        art = self.folders[-1] / "art"
        files = sorted(
            [*art.glob("[!.]*"), *(art.glob("colour/**/[!.]*") if self.in_colour else ())]
        )
        images = (path for path in files if path.suffix.lower() in _IMAGE_SUFFIXES)
        # By file and not by name, since some disks ignore letter case.
        return [path for path in images if not any(map(path.samefile, self._images_used))]

    def _merged(self, table: str) -> dict[str, Entry[Any]]:
        return {name: e for path in self._files for name, e in self._table(path, table).items()}

    def _table(self, path: Path, table: str) -> dict[str, Entry[Any]]:
        return {
            name: Entry(value, path, f"{table}.{name}", inherited=path != self.own_file)
            for name, value in getattr(self._files[path], table).items()
        }
