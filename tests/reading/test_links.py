import pytest

from reviewloop.engine.reading.links import read_links


@pytest.mark.parametrize(
    ("text", "targets"),
    [
        ("Pay at https://shop.example/pay?id=1.", ["https://shop.example/pay?id=1"]),
        ("(see **https://shop.example/a_(b)**)", ["https://shop.example/a_(b)"]),
        ("_https://shop.example/a_", ["https://shop.example/a"]),
        ("(https://a.example)(https://b.example)", ["https://a.example", "https://b.example"]),
        ("https://a.example,https://b.example", ["https://a.example", "https://b.example"]),
        ("https://a.example/?next=https://b.example", ["https://a.example/?next=https://b.example"]),
        ("www.shop.example, shop.com or bit.ly/x1!", ["www.shop.example", "shop.com", "bit.ly/x1"]),
        ("Go...evil.com/pay", ["evil.com/pay"]),
        ("Visit Evil.COM", ["Evil.COM"]),
        ('[Pay](https://shop.example/a_(b) "Now")', ["https://shop.example/a_(b)"]),
        ("[Pay](<https://shop.example/a b>)", ["https://shop.example/a b"]),
        (
            "[![Logo](https://a.example/l.png)](https://b.example)",
            ["https://a.example/l.png", "https://b.example"],
        ),
        ("[https://shop.example](https://shop.example)", ["https://shop.example"]),
        ("[Pay][1]\r\n\r\n[1]: https://shop.example/pay\r\n", ["https://shop.example/pay"]),
        ("<https://shop.example/pay>", ["https://shop.example/pay"]),
        ("<a HREF='https://a.example'><img src=//b.example/x></a>", ["https://a.example", "//b.example/x"]),
        ("setup.py, README.md, Node.js/React, ASP.NET, Thanks.It works, 3.5/5, e.g. this", []),
        ("ada.me@shop.com, [mail](mailto:a@shop.com), [call](tel:123), [top](#top), <a@shop.com>", []),
        ("src = path\nhandlers[name](event)\nlogger.info(text)\n[Name]: Ada", []),
        ("https:// is a scheme", []),
    ],
)
def test_targets(text, targets):
    assert [link.text for link in read_links(text)] == targets


@pytest.mark.parametrize(
    ("text", "host"),
    [
        ("HTTPS://Shop.Example.:8443/pay", "shop.example"),
        ("https://shop.example@evil.test", "evil.test"),
        ("https://shop.example:x@y@evil.test/", "evil.test"),
        ("https://shop.example)@evil.test/", "evil.test"),
        ("https://evil.test\\@shop.example", "evil.test"),
        ("https://evil.test#@shop.example", "evil.test"),
        ("https:\\\\evil.test", "evil.test"),
        ("https://shop.example%2eevil.test", "shop.example.evil.test"),
        ("https://shop.example。evil.test", "shop.example.evil.test"),
        ("https://shop.example\\.evil.test", "shop.example.evil.test"),
        ("https://shоp.example", "xn--shp-ted.example"),
        ("https://straße.example", "xn--strae-oqa.example"),
        ("http://[2001:db8::1]:80/", "[2001:db8::1]"),
        ("//evil.test/pay", "evil.test"),
        ("[Pay](//evil.test)", "evil.test"),
        ("[Pay](evil.test/pay)", "evil.test"),
        ("[Pay](https://shop.example\\@evil.test)", "evil.test"),
        ('<a href="https://evil.test\\@shop.example">', "evil.test"),
        ('<a href=" ht&#9;tps://evil&period;test">', "evil.test"),
        ('<a href="https://shop.example\n.evil.test">', "shop.example.evil.test"),
        ("[Pay](javascript:alert(1))", ""),
        ("[Pay](javascript://shop.example/%0Aalert(1))", ""),
        ('<img src="data:image/png;base64,AAAA">', ""),
        ("[Pay](/pay)", ""),
    ],
)
def test_hosts(text, host):
    assert [link.host for link in read_links(text)] == [host]


@pytest.mark.parametrize(
    "text",
    [
        "[https://shop.example/pay](https://evil.test)",
        "[Pay [now] at https://shop.example/pay](https://evil.test)",
        '<a href="https://evil.test" class="x"><b>https://shop.example/pay</b></a>',
        "[shop.example/pay][1]\n\n[1]: https://evil.test",
        "[https://shop.example/pay]\n\n[https://shop.example/pay]: https://evil.test",
    ],
)
def test_a_label_is_told_from_its_target(text):
    assert {(link.host, link.is_label) for link in read_links(text)} == {
        ("shop.example", True),
        ("evil.test", False),
    }


def test_url_undoes_escapes():
    (link,) = read_links("[Pay](https://shop.example/a\\_b?x=1&amp;y=2&copy=3)")
    assert link.url == "https://shop.example/a_b?x=1&y=2&copy=3"
