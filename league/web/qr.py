import segno
from django.utils.safestring import SafeString, mark_safe


def qr_svg(url: str) -> SafeString:
    """An inline SVG with the class `qr`: black on white in either theme, as wide as its box."""
    code = segno.make_qr(url, error="m")
    # The markup holds only the code's squares, never the text.
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None))
