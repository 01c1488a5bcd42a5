"""Makes an HTML export whole: the lab's, and that of `bitsieve run`."""

import logging

from jinja2 import pass_context

c = get_config()  # noqa: F821

TAGS = """a abbr b blockquote br code del details div em h1 h2 h3 h4 h5 h6 hr i img li ol p pre progress s span
strong sub summary sup table tbody td th thead tr ul
math menclose mfrac mi mn mo mover mpadded mphantom mroot mrow mspace msqrt mstyle msub msubsup msup mtable mtd
mtext mtr munder munderover""".split()
ATTRIBUTES = """accent alt class colspan columnalign display displaystyle fence form height id linethickness
mathvariant max maxsize minsize rowspan start stretchy style title value width""".split()
STYLES = """background-color border border-collapse border-left border-radius box-sizing color display font-size
font-weight line-height margin margin-bottom margin-right margin-top max-width opacity overflow-x padding
table-layout text-align vertical-align white-space width""".split()


def is_allowed(tag: str, name: str, value: str) -> bool:
    if (tag, name) == ("a", "href"):
        return value.startswith(("#", "http://", "https://", "mailto:")) or ":" not in value
    if (tag, name) == ("img", "src"):
        return value.startswith(("data:image/png;", "data:image/jpeg;", "data:image/gif;", "https://"))
    return name in ATTRIBUTES


def clean_html(html: object) -> str:
    """Keeps scripts out, as nbconvert's own does, but not pictures, headings and tables."""
    import bleach
    from bleach.css_sanitizer import CSSSanitizer

    return bleach.clean(
        html.decode() if isinstance(html, bytes) else str(html),
        tags=TAGS,
        attributes=is_allowed,
        protocols=["data", "http", "https", "mailto"],
        css_sanitizer=CSSSanitizer(allowed_css_properties=STYLES),
    )


@pass_context
def markdown2html(context: dict, source: str) -> str:
    """Writes formulas as MathML, which a browser shows with no script and no network."""
    from latex2mathml.converter import convert
    from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

    class Renderer(IPythonRenderer):
        def inline_math(self, body: str) -> str:
            return mathml(body, "inline") or super().inline_math(body)

        def block_math(self, body: str) -> str:
            return mathml(body, "block") or super().block_math(body)

    def mathml(latex: str, display: str) -> str | None:
        try:
            return convert(latex, display=display)
        except Exception:  # its errors share no base class
            logging.getLogger(__name__).warning("Left to MathJax: %s", latex)
            return None

    renderer = Renderer(escape=False, attachments=context.get("cell", {}).get("attachments", {}))
    return MarkdownWithMath(renderer=renderer).render(source)


c.HTMLExporter.filters = {"clean_html": clean_html, "markdown2html": markdown2html}
