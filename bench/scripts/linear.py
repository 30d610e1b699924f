"""Functions whose cost is linear, or n log n, though they keep the collector and the allocator busy."""

import collections
import csv
import io
import re
import urllib.parse


def table(text: str) -> object:
    return list(csv.reader(io.StringIO(text.replace("\0", ""), newline="")))


def query(text: str) -> object:
    return urllib.parse.parse_qs(text, keep_blank_values=True)


def words(text: str) -> object:
    return sorted(collections.Counter(re.findall(r"\w+|\S", text)).items())


def tree(text: str) -> object:
    """Each node points to its parent, so all of them are cyclic garbage."""
    node: dict[str, list[object]] = {"children": [], "parent": []}
    parents = [node]
    for character in text:
        node = {"children": [character], "parent": [parents[-1]]}
        parents[-1]["children"].append(node)
        if character in "([{":
            parents.append(node)
        elif character in ")]}" and len(parents) > 1:
            parents.pop()
    return len(parents)


def window(text: str) -> object:
    recent: collections.deque[str] = collections.deque(maxlen=64)
    repeats = 0
    for line in text.split("\n"):
        for earlier in recent:
            repeats += earlier == line
        recent.append(line)
    return repeats
