"""Small books for tests."""

import io
import zipfile

_CONTAINER = """<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="book/package.opf" media-type="application/oebps-package+xml"/>
</rootfiles></container>"""
_PACKAGE = """<package xmlns="http://www.idpf.org/2007/opf" version="{version}.0"
unique-identifier="id"><metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:identifier id="id">test</dc:identifier><dc:title>书</dc:title><dc:language>zh</dc:language>
{modified}</metadata><manifest>{items}</manifest><spine{toc}>{spine}</spine></package>"""
_PAGE = """<?xml version="1.0" encoding="utf-8"?>
{doctype}
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops">
<head><title>书名</title></head>
<body>{body}</body></html>"""
_DOCTYPES = {
    2: '<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.1//EN" '
    '"http://www.w3.org/TR/xhtml11/DTD/xhtml11.dtd">',
    3: "<!DOCTYPE html>",
}
_NAV = '<nav epub:type="toc"><ol><li><a href="%E7%AB%A00.xhtml">目录</a></li></ol></nav>'
_NCX = """<ncx xmlns="http://www.daisy.org/z3986/2005/ncx/" version="2005-1">
<head><meta name="dtb:uid" content="test"/></head><docTitle><text>书</text></docTitle><navMap>
<navPoint id="n" playOrder="1"><navLabel><text>一</text></navLabel>
<content src="%E7%AB%A00.xhtml"/></navPoint></navMap></ncx>"""
_XHTML = 'media-type="application/xhtml+xml"'


def epub(*bodies, version=3, doctype=None, more=None):
    """A valid book. Its chapters are stored last first, under names that links must escape."""
    numbers, doctype = range(len(bodies)), doctype or _DOCTYPES[version]
    files = {
        f"book/章{n}.xhtml": _PAGE.format(doctype=doctype, body=bodies[n]) for n in numbers[::-1]
    }
    items = "".join(f'<item id="c{n}" href="%E7%AB%A0{n}.xhtml" {_XHTML}/>' for n in numbers)
    spine = "".join(f'<itemref idref="c{n}"/>' for n in numbers)
    if version == 3:
        files["book/nav.xhtml"] = _PAGE.format(doctype=doctype, body=_NAV)
        items += f'<item id="nav" href="nav.xhtml" properties="nav" {_XHTML}/>'
        spine = f'<itemref idref="nav"/>{spine}'
    else:
        files["book/toc.ncx"] = _NCX
        items += '<item id="ncx" href="toc.ncx" media-type="application/x-dtbncx+xml"/>'
    files["book/package.opf"] = _PACKAGE.format(
        version=version,
        modified='<meta property="dcterms:modified">2020-01-01T00:00:00Z</meta>' * (version == 3),
        items=items,
        toc=' toc="ncx"' * (version == 2),
        spine=spine,
    )
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("mimetype", "application/epub+zip", zipfile.ZIP_STORED)
        for name, content in {
            "META-INF/container.xml": _CONTAINER,
            **files,
            **(more or {}),
        }.items():
            book.writestr(name, content)
    return buffer.getvalue()


def members(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
