"""Lists and watches give the same objects however the network cuts them up."""

import json
import random

import orjson
import pytest

from admission.kube import streams


async def cut(data, chance, largest):
    while data:
        size = chance.randint(1, largest)
        yield data[:size]
        data = data[size:]


def some_items(chance):
    awkward = ['"items":[', "]}", "é€😀", "\\", "\n", "x" * 3000]
    return [{"n": n, "items": [{}], "text": chance.choice(awkward)} for n in range(chance.choice([0, 1, 60]))]


@pytest.mark.parametrize("seed", range(30))
async def test_a_list_is_read_in_batches_of_bounded_size(monkeypatch, seed):
    monkeypatch.setattr(streams, "BATCH_BYTES", 200)
    chance = random.Random(seed)
    items, metadata = some_items(chance), {"resourceVersion": "7"}
    # Built-in kinds have their metadata first, and custom ones last.
    body = {"metadata": metadata, "items": items or chance.choice([None, []]), "kind": "List"}
    data = json.dumps(body, sort_keys=seed % 2, indent=chance.choice([None, 2]), ensure_ascii=False).encode()

    batches = [batch async for batch in streams.batches_of(cut(data, chance, 100))]

    assert [item for batch in batches for item in batch["items"] or ()] == items
    assert batches[-1]["metadata"] == metadata
    assert max(len(orjson.dumps(batch)) for batch in batches) < 3 * 3000


@pytest.mark.parametrize("ending", [b"", b'{"n": ', b"nonsense]}"])
async def test_a_list_that_is_cut_short_is_not_taken_for_a_whole_one(monkeypatch, ending):
    monkeypatch.setattr(streams, "BATCH_BYTES", 20)
    data = b'{"metadata": {"resourceVersion": "7"}, "items": [' + b'{"n": 1},' * 20 + ending
    with pytest.raises(orjson.JSONDecodeError):
        _ = [batch async for batch in streams.batches_of(cut(data, random.Random(0), 10))]


@pytest.mark.parametrize("seed", range(10))
async def test_a_watch_is_read_line_by_line(seed):
    chance = random.Random(seed)
    lines = [orjson.dumps(item) for item in some_items(chance)]
    data = b"".join(line + chance.choice([b"\n", b"\n\n"]) for line in lines) + b'{"unfinished'
    assert [line async for line in streams.lines_of(cut(data, chance, 500))] == lines
