import re
import string

import pytest
from babel.messages.pofile import read_po

from bayes_site.compiled import LOCALE
from bayes_site.publish.messages import template
from bayes_site.text import language


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fields(text):
    return {(name, spec) for _, name, spec, _ in string.Formatter().parse(text) if name}


def test_the_languages():
    assert {"en", "fi", "ja"} <= set(language.codes())


@pytest.mark.parametrize("code", language.codes()[1:])
def test_every_message_is_translated_with_its_fields(code):
    with (LOCALE / f"{code}.po").open("rb") as source:
        translated = {message.id: message.string for message in read_po(source) if message.id}
    assert translated.keys() == {message.id for message in template() if message.id}
    for english, texts in translated.items():
        for text in forms(texts):
            assert text, english
            assert fields(text) == fields(forms(english)[-1]), english


def test_no_english_is_left_in_a_japanese_page(files):
    for name in (name for name in files if name.startswith("ja/") and "python" not in name):
        page = re.sub(r"<(script|style)\b.*?</\1>", "", files[name].decode(), flags=re.S)
        words = re.findall(r'(?:>|aria-label="|placeholder=")([^<"]+)', page)
        assert not re.findall(r"\b[a-z]{2,} [a-z]{2,} [a-z]{2,}\b", " | ".join(words)), name
