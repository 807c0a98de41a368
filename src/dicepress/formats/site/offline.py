"""What lets a browser keep a site for use with no connection, and install it like an app."""

import json

from dicepress.render.document import Job
from dicepress.render.html.inlines import as_script
from dicepress.source.cache import digest
from dicepress.source.files import bundled

MOST_BYTES_AHEAD = 25_000_000
"""Pictures past this are kept only once they have been seen."""
_ICON_SIZES = (192, 512)
_ICON = {"type": "image/png", "purpose": "any maskable"}


def offline_files(job: Job, files: dict[str, bytes]) -> dict[str, bytes]:
    """The manifest, its icons and the service worker, whose text changes whenever any other file does."""
    folder, publication = bundled() / "templates" / "site", job.publication
    icons = {f"icon-{size}.png": size for size in _ICON_SIZES}
    added = {name: (folder / name).read_bytes() for name in icons}
    manifest = {
        "name": publication.title,
        "description": publication.description or publication.subtitle,
        "lang": publication.lang,
        "start_url": "index.html",
        "display": "minimal-ui",
        "background_color": job.theme.tokens.get("paper", "white"),
        "icons": [{"src": name, "sizes": f"{size}x{size}", **_ICON} for name, size in icons.items()],
    }
    added["manifest.webmanifest"] = json.dumps(manifest, ensure_ascii=False).encode()
    kept = {name: content for name, content in (files | added).items() if not name.startswith("downloads/")}
    # Thumbnails are kept once seen, so one that goes must also bring a new version.
    version = digest(sorted(files), *(kept[name] for name in sorted(kept)))[:16]
    constants = f'"use strict";\nconst VERSION = "{version}", FILES = {as_script(_ahead(kept))};\n'
    return added | {"offline.js": constants.encode() + (folder / "scripts" / "offline.js").read_bytes()}


def _ahead(files: dict[str, bytes]) -> list[str]:
    """Those to fetch on the first visit: every page and script, then as many fonts and pictures as fit."""
    names, size = [], 0
    for name in sorted(files, key=lambda name: (name.startswith("assets/"), len(files[name]), name)):
        size += len(files[name])
        if name != ".nojekyll" and (size <= MOST_BYTES_AHEAD or not name.startswith("assets/")):
            names.append(name)
    return names
