import pytest
from playwright.sync_api import expect

from reviewloop.rubrics.examples import examples
from tests.support.people import finished, publish

[ITEM, _] = examples()["help-answer"].bad
GROUNDED = [
    {"id": kind, "check": f"{kind}_grounded", "sources": "documents"} for kind in ("numbers", "names")
]


@pytest.mark.smoke
def test_choosing_a_figure_or_a_sentence_shows_its_source(site, operator):
    finished(ITEM.draft, publish(criteria=GROUNDED, format="markdown"), input=ITEM.input)
    page = site(operator)
    page.keyboard.press("j")
    card = page.locator(".proof:visible")
    expect(card).to_contain_text(["90 days"])  # what is wrong shows at once
    expect(card).to_contain_text("within 30 days of delivery")

    page.locator("#preview").get_by_text("15%").click()
    expect(card.locator("mark")).to_have_text("15%")
    expect(card).to_contain_text("documents › 1 › text")
    page.keyboard.press("n")
    expect(card).to_contain_text("We email you")
    expect(card.locator("strong")).to_contain_text("Seattle")

    page.keyboard.press("e")
    assert page.locator("#text").evaluate("t => t.value.slice(t.selectionStart, t.selectionEnd)") == "90 days"
    page.locator("#text").fill("It goes to Portland")
    expect(page.locator("#preview")).to_have_text("It goes to Portland")
    expect(card.locator("mark")).to_have_text("Portland")


def test_the_preview_of_html_loads_nothing_and_shows_only_what_shows(site, operator):
    draft = (
        '<link rel="stylesheet" href="/a.css"><h1 onclick="alert(1)">In <b>90</b> days</h1></div></section>'
        '<img src="/b.png" alt="Logo" onerror="alert(2)"><script>alert(3)</script><p hidden>Secret</p>'
        '<a href="javascript:alert(4)">Go</a><form id="work"><button data-key="a">Press</button></form>'
    )
    finished(draft, publish(criteria=GROUNDED[:1], format="html"), input=ITEM.input)
    page, asked = site(operator), []
    page.on("request", lambda request: asked.append(request.url))
    page.keyboard.press("j")
    shown = page.locator("#preview .rendered")
    expect(shown).to_have_text("In 90 daysimage: LogoGoPress")
    expect(shown.locator("b mark")).to_have_text("90")
    expect(shown.locator("a, img, form, button")).to_have_count(0)
    expect(page.locator("#preview details")).to_contain_text("Secret")
    assert [url for url in asked if url.endswith(("/a.css", "/b.png"))] == []


def test_on_a_phone_the_card_shows_beside_its_words(site, operator):
    input = ITEM.input | {"terms": "A long clause of the terms. " * 2_000}
    run = finished(ITEM.draft + "\n\nThank you." * 40, publish(criteria=GROUNDED), input=input)
    page = site(operator, viewport={"width": 390, "height": 800})
    page.goto(run.escalations.get().get_absolute_url())
    assert page.evaluate("document.body.scrollHeight") < 5_000
    page.locator("#marked").get_by_text("15%").click()
    for _ in range(2):
        card, words = page.locator("#evidence"), page.locator("#marked .chosen").first
        expect(card).to_be_in_viewport(ratio=1)
        assert 0 < words.bounding_box()["y"] < card.bounding_box()["y"]
        card.get_by_role("button", name="Next").click()
    card.get_by_role("button", name="Close").click()
    expect(card).not_to_be_in_viewport()
