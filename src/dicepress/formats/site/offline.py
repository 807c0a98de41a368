"""What lets a browser keep a site for use with no connection, and install it like an app."""

import json
from hashlib import sha256

from dicepress.render.document import Job
from dicepress.source.cache import digest
from dicepress.source.files import bundled

MOST_BYTES_AHEAD = 25_000_000
"""Pictures past this are kept only once they have been seen."""
_PICTURES = ("assets/", "downloads/")
_FOR_THE_HOST = (".nojekyll", "404.html", "sitemap.xml")
_ICON_SIZES = (192, 512)
_ICON = {"type": "image/png", "purpose": "any maskable"}


def offline_files(job: Job, files: dict[str, bytes]) -> dict[str, bytes]:
    """The manifest, its icons, the pages with their digests, the list of the build, and the service worker."""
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
    kept = {name: content for name, content in (files | added).items() if _is_kept(name)}
    digests = {name: sha256(kept[name]).hexdigest()[:16] for name in sorted(kept)}
    # A host may add to a page, so the worker knows one by this mark and not by its bytes.
    pages = {
        name: kept[name] + f"<!-- {digests[name]} -->\n".encode() for name in kept if name.endswith(".html")
    }
    worker = (folder / "scripts" / "offline.js").read_bytes()
    build = {"version": digest(digests, worker)[:16], "files": digests, "once_seen": _kept_once_seen(kept)}
    listed = json.dumps(build, separators=(",", ":")).encode()
    script = b'"use strict";\nconst KEPT = %b;\n%b' % (listed, worker)
    return added | pages | {"offline.json": listed, "offline.js": script}


def _is_kept(name: str) -> bool:
    return name not in _FOR_THE_HOST and not name.endswith((".pdf", ".epub"))


def _kept_once_seen(files: dict[str, bytes]) -> list[str]:
    """The first visit fetches every page and script, then as many fonts and pictures as fit. These are the rest."""
    names, size = [], 0
    for name in sorted(files, key=lambda name: (name.startswith(_PICTURES), len(files[name]), name)):
        size += len(files[name])
        if size > MOST_BYTES_AHEAD and name.startswith(_PICTURES):
            names.append(name)
    return names
