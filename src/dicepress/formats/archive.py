"""A zip file that is the same whenever and wherever it is made."""

import io
import zipfile

_ALREADY_PACKED = (".png", ".jpg", ".jpeg", ".webp", ".woff2", ".epub", ".zip")


def zipped(files: dict[str, bytes]) -> bytes:
    """The files in their order. An EPUB's `mimetype` must not be compressed."""
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system, member.external_attr = 3, 0o100644 << 16
            is_stored = name == "mimetype" or name.endswith(_ALREADY_PACKED)
            archive.writestr(member, content, zipfile.ZIP_STORED if is_stored else zipfile.ZIP_DEFLATED)
    return saved.getvalue()
