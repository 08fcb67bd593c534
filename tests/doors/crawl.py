"""Fetches pages and follows their links, as a search engine would."""

import html
import io
import json
import zipfile
from html.parser import HTMLParser
from urllib.parse import parse_qsl, unquote, urldefrag, urljoin, urlsplit

from django.conf import settings
from django.urls import resolve, reverse

NOT_FOLLOWED = (settings.STATIC_URL, "/language/", reverse("download_backup"))


class Markup(HTMLParser):
    """`tags` has the name and the attributes of each element."""

    def __init__(self, text):
        super().__init__()
        self.tags = []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))


def is_html(answer):
    return answer.get("Content-Type", "").startswith("text/html")


def is_workbook(answer):
    return "spreadsheetml" in answer.get("Content-Type", "")


def crawl(client, paths, *, follow=True, only=None):
    """The answer for each address. Of links with a query, each query is followed once for a kind of page.

    `only` is asked about each address once, and says whether to fetch it.
    """
    answers, queries, waiting = {}, set(), list(paths)
    asked = set()
    for path in waiting:
        if path in asked:
            continue
        asked.add(path)
        if only and not only(path):
            continue
        answer = answers[path] = client.get(path)
        links = [answer.url] if "Location" in answer else []
        if follow and is_html(answer):
            links += [attributes.get("href") or "" for _, attributes in Markup(answer.text).tags]
        for link in links:
            target = urlsplit(urldefrag(urljoin(path, link)).url)
            if target.netloc not in ("", "testserver") or target.path.startswith(NOT_FOLLOWED):
                continue
            query = (resolve(target.path).view_name, target.query)
            if not target.query:
                waiting.append(target.path)
            elif len(parse_qsl(target.query)) == 1 and query not in queries and "next=" not in target.query:
                queries.add(query)
                waiting.append(f"{target.path}?{target.query}")
    return answers


def all_text(answer):
    """Headers and body, unpacked and without escapes."""
    if is_workbook(answer):
        with zipfile.ZipFile(io.BytesIO(answer.content)) as workbook:
            # The other parts hold only the time of making.
            body = " ".join(
                workbook.read(part).decode() for part in workbook.namelist() if "docProps" not in part
            )
    elif answer.get("Content-Type", "").startswith("application/json"):
        body = json.dumps(answer.json(), ensure_ascii=False)
    else:
        body = answer.content.decode()
    headers = [answer.get(name, "") for name in ("Location", "Content-Disposition", "Link")]
    return html.unescape(unquote(" ".join([*headers, body])))
