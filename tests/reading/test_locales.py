import pytest

from reviewloop.engine.errors import CheckError
from reviewloop.engine.reading.locales import get_locale


@pytest.mark.parametrize(
    ("written", "tag"),
    [
        ("en_GB", "en-GB"),
        ("DE-ch", "de-CH"),
        ("fr", "fr"),
        ("es-419", "es-419"),
        ("zh_hant_tw", "zh-Hant-TW"),
        ("zh-TW", "zh-TW"),
    ],
)
def test_tags(written, tag):
    assert get_locale(written) is get_locale(tag)
    assert (get_locale(written).tag, get_locale(written).language) == (tag, tag[:2])


@pytest.mark.parametrize("tag", ["xx", "en-QQ", "", "english"])
def test_an_unknown_locale_is_refused(tag):
    with pytest.raises(CheckError, match=f'unknown locale "{tag}"'):
        get_locale(tag)
