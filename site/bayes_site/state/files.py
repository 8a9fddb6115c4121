"""A dropped file as text. Its library is fetched when a file first comes."""

import chardet

from bayes_py import BayesError

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp932"]


def decode(content: bytes) -> str:
    encoding = chardet.detect(content, include_encodings=ENCODINGS)["encoding"]
    if encoding is None:
        raise BayesError("This is not a text, CSV or .xlsx file. Save it as one of those.")
    return content.decode(encoding, "replace")
