"""What happens to a picture on its way into any output."""

import base64
import io
import zlib

import pikepdf
import pytest
from PIL import Image, PngImagePlugin
from sample_pictures import plain, saved

from dicepress.pictures.preparing import Retouch, retouched
from dicepress.pictures.silhouettes import ink_edges
from dicepress.source.cache import Cache

PRIVATE = b"Home of A. Writer"


def photo(size=(1600, 1200), orientation=1):
    """Red on the left of the stored pixels, and blue on their right."""
    image, exif = Image.new("RGB", size, "blue"), Image.Exif()
    image.paste("red", (0, 0, size[0] // 2, size[1]))
    exif[0x0112], exif[0x010E] = orientation, PRIVATE.decode()
    exif.get_ifd(0x8825)[2] = (51.0, 30.0, 0.0)
    return saved(image, "JPEG", exif=exif, comment=PRIVATE, xmp=PRIVATE)


def annotated_png():
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Author", PRIVATE.decode())
    return saved(Image.new("RGB", (20, 20), "red"), pnginfo=notes)


def drawing():
    inner = base64.b64encode(photo((40, 30))).decode()
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:e="urn:editor" viewBox="0 0 40 30" '
        f'e:file="{PRIVATE.decode()}"><metadata>{PRIVATE.decode()}</metadata>'
        f'<image width="40" height="30" href="data:image/jpeg;base64,{inner}"/></svg>'
    ).encode()


def result(data, **asked):
    return Image.open(io.BytesIO(retouched(data, Retouch(**asked), Cache())[1]))


def contents_of(path):
    """A file, with whatever is packed inside it."""
    if path.suffix == ".pdf":
        with pikepdf.open(path) as pdf:
            streams = [item for item in pdf.objects if isinstance(item, pikepdf.Stream)]
            raw = [(item.read_raw_bytes(), item.get("/Filter") == "/FlateDecode") for item in streams]
        return b"".join(zlib.decompress(data) if is_packed else data for data, is_packed in raw)
    return unpacked(path.read_bytes())


def unpacked(data):
    encoded = (part.split(b'"')[0] for part in data.split(b";base64,")[1:])
    return data + b"".join(unpacked(base64.b64decode(part + b"==")) for part in encoded)


def test_no_output_keeps_metadata_or_more_pixels_than_it_needs(project):
    files = {
        "a.md": "# A\n\n![[a.jpg|2in]]\n\n![](b.png)\n\n![](c.svg)",
        "styles/mine.css": "h1 { background: url(../a.jpg) }",
        "a.jpg": photo(),
        "b.png": annotated_png(),
        "c.svg": drawing(),
        "dicepress.yaml": """
            publications:
              book: {format: booklet, cover: {image: a.jpg}, ppi: 100}
              site: {format: site}
            """,
    }
    game = project(files).build()
    assert all(PRIVATE in unpacked(files[name]) for name in ("a.jpg", "b.png", "c.svg"))
    written = [
        path for path in game.output.rglob("*") if path.suffix in (".pdf", ".html", ".jpg", ".png", ".svg")
    ]
    assert len(written) > 6
    assert [path.name for path in written if PRIVATE in contents_of(path)] == []
    with pikepdf.open(game.output / "book.pdf") as pdf:
        widths = {item.Width for item in pdf.objects if isinstance(item, pikepdf.Stream) and "/Width" in item}
    assert {200, 201} & widths and max(widths) < 1200
    assert {384, 385} & {Image.open(path).width for path in written if path.suffix == ".jpg"}


def test_a_photo_is_turned_upright_and_then_scaled_to_cover_its_frame():
    image = result(photo(orientation=6), width=300, height=100)
    assert image.size == (300, 400)
    assert image.getpixel((150, 20))[0] > 240 and image.getpixel((150, 380))[2] > 240
    assert dict(image.getexif()) == {}


def test_a_picture_is_never_enlarged():
    assert result(plain(50, 40), width=500, height=400).size == (50, 40)


def test_sixteen_bit_grey_gives_a_true_ramp():
    ramp = Image.frombytes("I;16", (256, 1), b"".join((n * 257).to_bytes(2, "little") for n in range(256)))
    assert list(result(saved(ramp)).tobytes()) == list(range(256))


@pytest.mark.parametrize(
    ("ink", "alpha"), [("white", 0), ("#f8f8f8", 0), ("black", 255), ("red", 255), ("grey", 122)]
)
def test_line_art_loses_its_paper_and_keeps_its_ink(ink, alpha):
    image = result(plain(4, 4, ink), line_art=True)
    assert image.getpixel((0, 0))[3] == alpha
    assert ink != "red" or image.getpixel((0, 0))[:3] == (255, 0, 0)


def test_white_in_a_line_drawing_becomes_the_paper():
    svg = b'<svg xmlns="http://www.w3.org/2000/svg"><path fill="#FFF"/><path style="fill: white;stroke:red"/></svg>'
    cleaned = retouched(svg, Retouch(line_art=True, paper="tan"), Cache())[1]
    assert b'fill="tan"' in cleaned and b"fill:tan;stroke:red" in cleaned


def test_the_outline_of_a_drawing_follows_its_transforms(tmp_path):
    shape = '<g transform="translate(50) scale(.5 1)"><path d="M100 0V100H0Z"/></g>'
    (tmp_path / "a.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{shape}</svg>'
    )
    assert [left for left, _ in ink_edges(tmp_path / "a.svg", 2)] == pytest.approx([0.75, 0.5], abs=0.02)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "GIF", "WEBP"])
def test_a_picture_that_is_cut_short_is_a_bad_image(project, kind):
    whole = saved(Image.radial_gradient("L").convert("RGB"), kind)
    name = f"a.{kind.lower()}"
    game = project({"a.md": f"![]({name})", name: whole})
    assert game.found() == []
    assert game.write({name: whole[: len(whole) // 2]}).found() == [("bad-image", "a.md", 1)]
