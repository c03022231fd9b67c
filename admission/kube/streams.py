"""Reading lists and watches as they arrive, so that memory does not grow with the size of a reply."""

import codecs
import json
import re
from collections.abc import AsyncIterator
from typing import Any

import orjson

Json = dict[str, Any]

BATCH_BYTES = 2**18
_ITEMS = re.compile(r'"items"\s*:\s*\[')
_BETWEEN_ITEMS = re.compile(r"[\s,]*")


async def lines_of(chunks: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """aiohttp's own readline refuses long lines."""
    unfinished: list[bytes] = []
    async for chunk in chunks:
        *lines, rest = chunk.split(b"\n")
        if lines:
            lines[0], unfinished = b"".join([*unfinished, lines[0]]), []
        unfinished.append(rest)
        for line in lines:
            if line and not line.isspace():
                yield line


async def batches_of(chunks: AsyncIterator[bytes]) -> AsyncIterator[Json]:
    """A list's items, about BATCH_BYTES at a time. Only the last batch has the list's metadata."""
    decode = codecs.getincrementaldecoder("utf-8")().decode
    head, text, wanted = "", "", BATCH_BYTES
    async for chunk in chunks:
        text += decode(chunk)
        if len(text) < wanted:
            continue
        if not head and (found := _ITEMS.search(text)):
            head, text = text[: found.end()], text[found.end() :]
        items, text = _whole_items(text) if head else ([], text)
        # An item that is larger than a batch is tried again only when twice as much has come.
        wanted = max(BATCH_BYTES, 2 * len(text))
        if items:
            yield {"metadata": {}, "items": items}
    yield orjson.loads(head + text.lstrip(", \t\r\n"))


def _whole_items(text: str) -> tuple[list[Json], str]:
    items, decoder, position = [], json.JSONDecoder(), 0
    try:
        while gap := _BETWEEN_ITEMS.match(text, position):
            item, position = decoder.raw_decode(text, gap.end())
            items.append(item)
    except (json.JSONDecodeError, RecursionError):
        pass  # The rest has yet to come, or ends the list. If it is malformed, the last batch raises.
    return items, text[position:]
