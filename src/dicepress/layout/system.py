"""The system libraries that the PDF engine needs, and how to get them."""

DEBIAN_PACKAGES = ["libpango-1.0-0", "libpangoft2-1.0-0", "libharfbuzz-subset0"]

HOW_TO_INSTALL = f"""\
PDFs need Pango and HarfBuzz. Install them once:
  Debian, Ubuntu:  sudo apt-get install {" ".join(DEBIAN_PACKAGES)}
  macOS:           brew install pango
  Windows:         install MSYS2 (https://www.msys2.org), and in its shell run
                   pacman -S mingw-w64-x86_64-pango"""
