"""SCORM 1.2 packages: a launcher that frames the site, with the site inside or elsewhere."""

import io
import zipfile
from collections.abc import Mapping
from xml.etree.ElementTree import Element, SubElement, tostring

import htpy as h
from markupsafe import Markup

from bayes_py.work import Work
from bayes_site.compiled import launcher_script
from bayes_site.state.links import write_link
from bayes_site.teaching.assignment import Assignment
from bayes_site.text import language
from bayes_site.text.language import _

LAUNCHER, MANIFEST = "launch.html", "imsmanifest.xml"
_STYLE = Markup(
    "html,body{height:100%;margin:0}body{display:flex;flex-direction:column}"
    "iframe{flex:1;width:100%;border:0}p{margin:0;padding:1em;font-family:sans-serif}"
    "[role=alert]{background:#fbf0d9;color:#22262e;font-weight:bold}"
)


def scorm_zip(
    files: Mapping[str, bytes], assignment: Assignment | None, root: str = ""
) -> Work[bytes]:
    """Give the site's files for a full package, or its URL as `root` for a thin one."""
    title = _("Assignment {seed}", seed=assignment.seed) if assignment else _("Bayesian updating")
    folder = language.folder(language.current())
    page = (
        f"assignment.html#{write_link(assignment.texts, {'embed': '1'})}"
        if assignment
        else "index.html"
    )
    content = {**files, LAUNCHER: _launcher(title, root + folder + page, scored=bool(assignment))}
    content = {name: data for name, data in content.items() if data and name != MANIFEST}
    with zipfile.ZipFile(target := io.BytesIO(), "w") as archive:
        for name, data in {MANIFEST: _manifest(title, list(content)), **content}.items():
            method = zipfile.ZIP_STORED if name.endswith(".bin") else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(name), data, method)
            yield len(archive.filelist) / (len(content) + 1)
    return target.getvalue()


def unpacked(package: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(package)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _launcher(title: str, url: str, scored: bool) -> bytes:
    head = h.head[
        h.meta(charset="utf-8"),
        h.meta(name="viewport", content="width=device-width, initial-scale=1"),
        h.title[title],
        h.style[_STYLE],
    ]
    body = h.body[
        h.p(id="done", hidden=True)[_("Your score is saved. You can close this now.")],
        h.p(id="previewed", hidden=True)[_("This is a preview, so your course records no score.")],
        # It stands until the script has reached the LMS, in case the script cannot run.
        h.p(id="unconnected", role="alert")[
            _(
                "This is not connected to your course, so nothing that you do here is recorded "
                "there. Close it, and open it again from the course."
            )
        ],
        h.p(id="unsaved", hidden=True, role="alert")[
            _("The course did not accept your score. Open this again from the course.")
        ],
        h.iframe(title=title, data_url=url, data_scored=scored, allow="clipboard-write"),
        h.script[Markup(launcher_script())],
    ]
    return str(h.html(lang=language.current())[head, body]).encode()


def _manifest(title: str, names: list[str]) -> bytes:
    spaces = {
        "xmlns": "http://www.imsproject.org/xsd/imscp_rootv1p1p2",
        "xmlns:adlcp": "http://www.adlnet.org/xsd/adlcp_rootv1p2",
    }
    manifest = Element("manifest", spaces, identifier="bayes-py", version="1")
    metadata = SubElement(manifest, "metadata")
    SubElement(metadata, "schema").text = "ADL SCORM"
    SubElement(metadata, "schemaversion").text = "1.2"
    course = SubElement(
        SubElement(manifest, "organizations", default="course"), "organization", identifier="course"
    )
    SubElement(course, "title").text = title
    SubElement(
        SubElement(course, "item", identifier="item", identifierref="site"), "title"
    ).text = title
    kind = {"identifier": "site", "type": "webcontent", "adlcp:scormtype": "sco", "href": LAUNCHER}
    resource = SubElement(SubElement(manifest, "resources"), "resource", kind)
    for name in names:
        SubElement(resource, "file", href=name)
    xml: bytes = tostring(manifest, "utf-8", xml_declaration=True)
    return xml
