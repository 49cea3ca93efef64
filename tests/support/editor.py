"""The studio's editor without a browser: it posts a page's form as that page holds it."""

from html.parser import HTMLParser

from reviewloop.studio.editor_state import EditorState

APART = {"add_token"}  # in a second form of their page


class Form(HTMLParser):
    def __init__(self, person, url="/rubrics/invoice/"):
        super().__init__()
        self.person, self.url, self.fields, self.open = person, url, {}, None
        self.feed(person.web.get(url).text)

    def post(self, changes=None, **more):
        return self.person.web.post(self.url, self.data((changes or {}) | more))

    def agree(self, changes):
        return self.person.web.agree(self.url, self.data(changes))

    def data(self, changes):
        as_json = "sample_input" in changes  # the page then has no field for each of its values
        return {k: v for k, v in self.fields.items() if not (as_json and k.startswith("in:"))} | changes

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag in ("textarea", "select"):
            self.open = tag, attributes["name"]
        elif tag == "option" and self.open and ("selected" in attributes or self.open[1] not in self.fields):
            self.fields[self.open[1]] = attributes["value"]
        elif tag == "input" and attributes.get("type") == "checkbox":
            if "checked" in attributes:
                self.fields.setdefault(attributes["name"], []).append(attributes.get("value", "on"))
        elif tag == "input" and attributes.get("type") != "radio" and attributes["name"] not in APART:
            self.fields[attributes["name"]] = attributes.get("value", "")

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.fields[self.open[1]] = data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        self.open = None if tag in ("textarea", "select") else self.open


def draft_of(person, slug="invoice"):
    return EditorState.of(slug, person.user).source


def type_yaml(person, source, slug="invoice"):
    assert Form(person, f"/rubrics/{slug}/yaml/").post(source=source).status_code == 302


def press_publish(person, query="", slug="invoice", **typed):
    return Form(person, f"/rubrics/{slug}/publish/{query}").post(typed)
