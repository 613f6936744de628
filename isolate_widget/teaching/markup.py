"""Authors' Markdown as HTML. HTML in it stays text, and it loads nothing."""

from functools import lru_cache

from markdown_it import MarkdownIt


@lru_cache(maxsize=256)
def to_html(markdown: str) -> str:
    return str(MarkdownIt("commonmark", {"html": False}).disable("image").render(markdown))
