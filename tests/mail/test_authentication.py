import pytest

from pbem.mail import open_mail
from tests.mail.table import mail

ENTRY = "Received: from out.example.org (out.example.org [192.0.2.1]) by mx.host.test with ESMTPS\n"
PASS = "dmarc=pass header.from=example.org"


def results(text, server="mx.host.test; "):
    return f"Authentication-Results: {server}{text}\n"


def verdict(headers, provider=None):
    return open_mail(mail("pass", headers=headers)).authentication(provider)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (PASS, "pass"),
        ("spf=fail; dkim=pass (2048-bit key; secure) header.d=example.org", "pass"),
        ("dkim=pass header.i=@mail.example.org", "pass"),
        ("dkim=pass header.d=notexample.org", "none"),
        ("dkim=pass header.d=org", "none"),
        ("dmarc=pass header.from=other.test", "none"),
        ("spf=pass smtp.mailfrom=example.org", "none"),
        ('spf=none (x; dmarc=pass) smtp.mailfrom="a; dmarc=pass "@other.test', "none"),
        ("spf=pass; dkim=fail header.d=example.org", "none"),
        ("spf=pass; dmarc=fail (p=NONE) header.from=example.org", "fail"),
        ("spf=fail smtp.mailfrom=example.org; dkim=none", "fail"),
    ],
)
def test_verdict(text, expected):
    assert verdict(results(text) + ENTRY) == verdict(results(text) + ENTRY, "mx.host.test") == expected


def test_a_header_that_came_with_the_mail_does_not_count():
    assert verdict(ENTRY + results(PASS)) == "none"
    assert verdict(results(PASS, "other.test; ") + ENTRY, "mx.host.test") == "none"
    assert verdict(results("spf=none") + ENTRY + results(PASS), "mx.host.test") == "none"


def test_each_of_the_providers_filters_counts():
    headers = results("spf=none", "mx2.host.test; ") + results(PASS, "mx2.host.test; ") + ENTRY
    assert verdict(headers, "mx1.host.test") == "pass"


def test_google_writes_below_its_received_line():
    entry = ENTRY.replace("mx.host.test", "mx.google.com")
    headers = f"Received: by 2002:a05::1 with SMTP\n{entry}{results(PASS, 'mx.google.com; ')}"
    assert verdict(headers) == "pass"
    assert open_mail(mail("", headers=headers)).authserv_id == "mx.google.com"


def test_microsoft_names_no_server():
    hop = "Received: from A.prod.outlook.com (2603:10a6:20b::1) by B.prod.outlook.com with HTTPS\n"
    headers = hop + results(
        "spf=pass (sender IP is 192.0.2.1);dmarc=pass action=none header.from=example.org;", ""
    )
    assert verdict(headers + ENTRY, "") == "pass"
    assert open_mail(mail("", headers=headers)).authserv_id == ""
    assert open_mail(mail("")).authserv_id is None
