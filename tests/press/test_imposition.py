"""Sheets, tested as paper: turn them over, fold them, and read what comes up."""

import io
import math

import pikepdf
import pypdfium2
import pytest
from conftest import pages_of, run
from hypothesis import given, settings
from hypothesis import strategies as st

from dicepress.press.impose.cutting import card_sheets
from dicepress.press.impose.folding import saddle
from dicepress.press.impose.sheets import sheet_files
from dicepress.press.placing import leaves_of
from dicepress.publication.paper import MM, parse_size
from dicepress.publication.printer import Printer

A5, POKER = (148 * MM, 210 * MM), (180, 252)


def numbered(count, size=A5, prefix="P"):
    """A PDF whose nth page has "Pn" starting at its centre."""
    pdf = pikepdf.new()
    font = pikepdf.Dictionary(
        Type=pikepdf.Name.Font, Subtype=pikepdf.Name.Type1, BaseFont=pikepdf.Name.Helvetica
    )
    for number in range(1, count + 1):
        page = pdf.add_blank_page(page_size=size)
        page.Resources = pikepdf.Dictionary(Font=pikepdf.Dictionary(F=font))
        page.Contents = pdf.make_stream(
            f"BT /F 10 Tf {size[0] / 2} {size[1] / 2} Td ({prefix}{number}) Tj ET".encode()
        )
    return pdf


def labels(page):
    """Each label's start, and its angle anticlockwise, on a pdfium page."""
    found = {}
    for item in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT], textpage=page.get_textpage()):
        matrix = item.get_matrix().multiply(item.container.get_matrix())
        if text := item.extract().strip():
            found[text] = (matrix.e, matrix.f, round(math.degrees(math.atan2(matrix.b, matrix.a))) % 360)
    return found


def paper(content, edge):
    """Each sheet's (front, back), the back as seen once the sheet is turned over sideways."""
    document = pypdfium2.PdfDocument(content)
    width, height = document[0].get_size()
    sides = [labels(page) for page in document]
    if (edge == "long-edge") == (width > height):
        # The printer turned the sheet head over heels.
        sides[1::2] = [
            {k: (width - x, height - y, (a + 180) % 360) for k, (x, y, a) in s.items()} for s in sides[1::2]
        ]
    return width, list(zip(sides[::2], sides[1::2], strict=True))


def read_folded(content, edge, sheets_per_section=None):
    """Nest the sheets, fold them with the spine on the left, and turn the leaves."""
    width, sheets = paper(content, edge)

    def half(side, is_right):
        own = [(label, angle) for label, (x, _, angle) in side.items() if (x > width / 2) == is_right]
        assert all(angle == 0 for _, angle in own)
        return own[0][0] if own else ""

    pages, size = [], sheets_per_section or len(sheets)
    for section in (sheets[first : first + size] for first in range(0, len(sheets), size)):
        pages += [page for front, back in section for page in (half(front, True), half(back, False))]
        pages += [
            page for front, back in reversed(section) for page in (half(back, True), half(front, False))
        ]
    return pages


def impose(tmp_path, pdf, *options):
    pdf.save(tmp_path / "in.pdf")
    result = run("impose", tmp_path / "in.pdf", "-o", tmp_path / "out.pdf", *options)
    assert result.exit_code == 0, result.stderr
    return (tmp_path / "out.pdf").read_bytes(), result.stdout


@settings(max_examples=60)
@given(
    st.integers(2, 41),
    st.sampled_from(["a4", "letter", "a3", "tabloid"]),
    st.sampled_from(["long-edge", "short-edge"]),
    st.sampled_from([None, 4, 8, 16]),
)
def test_no_page_lands_behind_the_wrong_one(count, sheet, edge, signature):
    printer = Printer(duplex=edge, signature=signature, creep=0.3)
    (product,) = sheet_files("x", "", saddle(leaves_of(numbered(count)), parse_size(sheet), printer), printer)
    expected = [*(f"P{n}" for n in range(1, count)), *[""] * (-count % 4), f"P{count}"]
    assert read_folded(product.content, edge, signature and signature // 4) == expected
    assert edge.replace("-", " ") in product.note


@pytest.mark.parametrize("count", [1, 5, 6, 7])
def test_an_odd_blank_never_puts_the_fold_on_the_right(tmp_path, count):
    width, sheets = paper(impose(tmp_path, numbered(count))[0], "short-edge")
    outside = sheets[0][0]
    assert outside["P1"][0] > width / 2
    assert count == 1 or outside[f"P{count}"][0] < width / 2


def test_true_size_on_the_right_paper_and_scaled_on_the_wrong(tmp_path):
    content, said = impose(tmp_path, numbered(4))
    assert labels(pypdfium2.PdfDocument(content)[0])["P1"][0] == pytest.approx((148.5 + 74) * MM, abs=0.01)
    assert "scaled" not in said
    assert "scaled to 94%" in impose(tmp_path, numbered(4), "--sheet", "letter")[1]


def test_creep_moves_inner_pages_toward_the_fold(tmp_path):
    _, sheets = paper(impose(tmp_path, numbered(12), "--creep", 0.5)[0], "short-edge")
    assert sheets[0][0]["P1"][0] - sheets[2][0]["P5"][0] == pytest.approx(1 * MM, abs=0.01)
    assert sheets[2][0]["P8"][0] - sheets[0][0]["P12"][0] == pytest.approx(1 * MM, abs=0.01)


def test_fronts_and_backs_apart(tmp_path):
    impose(tmp_path, numbered(8), "--duplex", "manual")
    found = [
        [set(text.split()) for text in pages_of(tmp_path / f"out-{side}.pdf")] for side in ("fronts", "backs")
    ]
    assert found == [[{"P8", "P1"}, {"P6", "P3"}], [{"P2", "P7"}, {"P4", "P5"}]]


@pytest.mark.parametrize("edge", ["long-edge", "short-edge"])
def test_the_offset_moves_only_the_backs_as_their_reader_sees_them(tmp_path, edge):
    (plain,), (moved,) = (
        paper(impose(tmp_path, numbered(4), "--duplex", edge, "--back-offset", *offset)[0], edge)[1]
        for offset in ((0, 0), (2, -1))
    )
    assert moved[0] == plain[0]
    assert [moved[1]["P2"][n] - plain[1]["P2"][n] for n in (0, 1)] == pytest.approx(
        [2 * MM, -1 * MM], abs=0.01
    )


def test_rotated_cropped_and_odd_sized_pages(tmp_path):
    pdf = numbered(4)
    wide, big, cropped = (
        numbered(1, A5[::-1], "R"),
        numbered(1, (842, 1191), "B"),
        numbered(1, (800, 800), "C"),
    )
    wide.pages[0].Rotate = 90
    cropped.pages[0].CropBox = [400 - A5[0] / 4, 400 - A5[1] / 2, 400 + A5[0] * 3 / 4, 400 + A5[1] / 2]
    for other in (wide, big, cropped, numbered(1, A5[::-1], "L")):
        pdf.pages.append(other.pages[0])
    found = {
        k: v for page in pypdfium2.PdfDocument(impose(tmp_path, pdf)[0]) for k, v in labels(page).items()
    }
    left, right, middle = 74.5 * MM, 222.5 * MM, 105 * MM
    assert found["R1"] == pytest.approx((right, middle, 270), abs=0.1)
    assert found["B1"] == pytest.approx((left, middle, 0), abs=0.1)
    assert found["C1"] == pytest.approx((right - A5[0] / 4, middle, 0), abs=0.1)
    assert found["L1"] == pytest.approx((left, middle, 90), abs=0.1)


def test_a_minizine_reads_in_order_around_its_cut(tmp_path):
    (page,) = pypdfium2.PdfDocument(impose(tmp_path, numbered(8), "--layout", "minizine")[0])
    width, height = page.get_size()
    cells = {
        (int(x / width * 4), y > height / 2): (label, angle) for label, (x, y, angle) in labels(page).items()
    }
    # Folded lengthways and pushed open at the cut, the panels form one ring: along the foot, and back along the head.
    ring = [cells[column, False] for column in range(4)] + [cells[column, True] for column in (3, 2, 1, 0)]
    assert ring[3:] + ring[:3] == [(f"P{n}", 180 if 2 <= n <= 5 else 0) for n in range(1, 9)]
    paths = [item.get_bounds() for item in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH])]
    assert pytest.approx((width / 4, height / 2, width * 3 / 4, height / 2), abs=1) in paths


def test_a_bad_pdf_is_explained(tmp_path):
    whole = io.BytesIO()
    numbered(4).save(whole)
    numbered(4).save(tmp_path / "encrypted.pdf", encryption=pikepdf.Encryption(user="a", owner="b"))
    (tmp_path / "damaged.pdf").write_bytes(whole.getvalue()[:300])
    (tmp_path / "not a PDF.pdf").write_text("Dear diary")
    for name in ("encrypted", "damaged", "not a PDF"):
        result = run("impose", tmp_path / f"{name}.pdf", "-o", tmp_path / "out.pdf")
        first_line = result.stderr.splitlines()[0]
        assert (result.exit_code, "bad-pdf" in first_line, name in first_line) == (1, True, True)
    assert not (tmp_path / "out.pdf").exists()


@pytest.mark.parametrize("edge", ["long-edge", "short-edge"])
@pytest.mark.parametrize(
    ("size", "sheet"), [(POKER, "a4"), (POKER, "letter"), ((198, 342), "a4"), ((126, 180), "a3")]
)
@pytest.mark.parametrize("count", [1, 3, 9, 10])
def test_backs_do_not_drift_on_a_part_filled_sheet(count, size, sheet, edge):
    printer = Printer(duplex=edge)
    faces, backs = (leaves_of(numbered(count, size, prefix)) for prefix in "FB")
    (product,) = sheet_files("x", "", card_sheets(faces, backs, parse_size(sheet), printer), printer)
    width, sheets = paper(product.content, edge)
    assert sum(len(front) for front, _ in sheets) == count
    for front, back in sheets:
        assert back == {
            f"B{label[1:]}": pytest.approx((width - x, y, 0), abs=0.01) for label, (x, y, _) in front.items()
        }
        assert all(x - size[0] / 2 >= 6 * MM <= y - size[1] / 2 for x, y, _ in front.values())


def test_cards_keep_their_size_and_have_a_guide_at_every_corner():
    (side,) = card_sheets(leaves_of(numbered(9, POKER)), [], parse_size("letter"), Printer()).sides
    assert {(round(own.box.size.width, 6), round(own.box.size.height, 6)) for own in side.placements} == {
        POKER
    }
    centres = [(round((mark.x1 + mark.x2) / 2), round((mark.y1 + mark.y2) / 2)) for mark in side.marks]
    assert [centres.count((36 + 180 * x, 18 + 252 * y)) for x in range(4) for y in range(4)] == [2] * 16


def test_folding_over_puts_each_back_behind_its_face():
    printer = Printer(duplex="fold")
    faces, backs = (leaves_of(numbered(5, POKER, prefix)) for prefix in "FB")
    (product,) = sheet_files("x", "", card_sheets(faces, backs, parse_size("a4"), printer), printer)
    document = pypdfium2.PdfDocument(product.content)
    found = {
        label: (number, *at) for number, page in enumerate(document) for label, at in labels(page).items()
    }
    for number, x, y, _, n in ((*found[f"F{n}"], n) for n in range(1, 6)):
        assert found[f"B{n}"] == pytest.approx((number, document[0].get_width() - x, y, 0), abs=0.01)


def test_the_printer_tests_cross_falls_on_the_zero_of_each_scale(tmp_path):
    assert run("printer-test", "--sheet", "letter", "-o", tmp_path / "t.pdf").exit_code == 0
    front, back = (
        page.render(scale=8).to_pil().convert("L") for page in pypdfium2.PdfDocument(tmp_path / "t.pdf")
    )
    x, y, along = 306 * 8, 396 * 8, round(32 * MM * 8)
    for image in (front, back):
        assert [image.getpixel(at) < 128 for at in ((x, y + along), (x + along, y), (x + 23, y + along))] == [
            True,
            True,
            False,
        ]
