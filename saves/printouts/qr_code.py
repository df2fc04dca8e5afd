"""An address as a QR code, for a page."""

from markupsafe import Markup


def qr_code(address: str) -> Markup:
    """Returns an <svg class="qr"> with a white margin. It has no size or styles of its own."""
    import segno  # only here, as the server loads this module for every member

    code = segno.make_qr(address, error="M")
    return Markup(code.svg_inline(svgclass="qr", lineclass=None, omitsize=True, light="white", title="QR code"))
