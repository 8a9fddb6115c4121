"""The site in forms that need no web server of one's own."""

import base64

import htpy as h

from bayes_py.work import finish
from bayes_site.exports.scorm import scorm_zip
from bayes_site.pages import page_named
from bayes_site.pages.teachers import PACKAGE, SINGLE_FILE
from bayes_site.publish.bundles import FOR_CODE, assets
from bayes_site.publish.notices import notices
from bayes_site.publish.site import Files, document, pages_and_assets


def single_file(code: str = "en") -> bytes:
    """Without the Python page's libraries, which would double it."""
    shipped = [asset for name, asset in assets().items() if name not in FOR_CODE]
    inside = [
        h.script(id=f"asset-{asset.name}", type="text/plain")[
            base64.b64encode(asset.content).decode()
        ]
        for asset in shipped
    ]
    licences = h.details(".notices", lang="en")[h.summary["Third-party notices"], h.pre[notices()]]
    return document(page_named("index"), code, shipped, "file", [licences, inside])


def site_files() -> Files:
    """The hosted site, which offers the packed ones."""
    package = finish(scorm_zip(pages_and_assets("package"), None))
    return pages_and_assets("hosted") | {
        SINGLE_FILE: single_file(),
        PACKAGE: package,
        ".nojekyll": b"",
    }
