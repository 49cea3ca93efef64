import pytest

from reviewloop.engine.errors import CheckError
from reviewloop.engine.reading.locales import get_locale


@pytest.mark.parametrize(
    ("written", "tag"), [("en_GB", "en-GB"), ("DE-ch", "de-CH"), ("fr", "fr"), ("es-419", "es-419")]
)
def test_tags(written, tag):
    assert get_locale(written) is get_locale(tag)
    assert (get_locale(written).tag, get_locale(written).language) == (tag, tag[:2])


@pytest.mark.parametrize("tag", ["ja-JP", "en-QQ", "", "english"])
def test_an_unknown_locale_names_the_known_languages(tag):
    with pytest.raises(CheckError, match=f'"{tag}".*English.*German.*French.*Spanish'):
        get_locale(tag)
