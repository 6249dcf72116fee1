"""The verify page as a file. tests/system/test_verify_page.py runs it in Chromium."""

import json
import re
from base64 import b64encode
from hashlib import sha256

from pbem.render.verify import verify_page

MARKUP = '</script><!--<script>alert(1)</script> {{ script }} \\1 \u2028 \ud800 "é"'


def test_what_is_inside_stays_data_and_comes_back_whole():
    page = verify_page([MARKUP, "second"], [MARKUP])
    before, data, after = re.fullmatch(r'(.*type="application/json">)(.*?)(</script>.*)', page, re.S).groups()
    assert json.loads(data) == {"records": [MARKUP, "second"], "proofs": [MARKUP]}
    assert "<" not in data
    assert before + '{"records": [], "proofs": []}' + after == verify_page()
    assert page.isascii()


def test_the_policy_allows_the_pages_own_script_and_style_and_nothing_else():
    page = verify_page()
    script, style = (
        b64encode(sha256(re.search(f"<{tag}>(.*?)</{tag}>", page, re.S)[1].encode()).digest()).decode()
        for tag in ("script", "style")
    )
    assert f"default-src 'none'; script-src 'sha256-{script}'; style-src 'sha256-{style}'; base-uri" in page
    assert not re.search(r"\b(src|href)=|innerHTML|crypto\.subtle|<!--", page)
