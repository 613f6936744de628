"""Make every picture in the docs, or only those of the pages that are named.

    python tools/make_pictures.py [PAGE ...]

The pictures of the guides and the README are screenshots of JupyterLab, so they need Chromium.
"""

import argparse

import diagrams
import screenshots


def main() -> None:
    known = ["rules", *screenshots.GUIDES]
    parser = argparse.ArgumentParser(description="Make the pictures in the docs.")
    parser.add_argument("pages", nargs="*", help=f"any of {', '.join(known)}; by default all")
    pages = parser.parse_args().pages or known
    if unknown := [page for page in pages if page not in known]:
        parser.error(f"there is no page called {unknown[0]}")
    if "rules" in pages:
        diagrams.draw_all()
    if guides := [page for page in pages if page != "rules"]:
        screenshots.take_all(guides)


if __name__ == "__main__":
    main()
