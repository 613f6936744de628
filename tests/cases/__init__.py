"""Cases made by a separate implementation of the rules."""

import json
from pathlib import Path


def load(name):
    text = Path(__file__).with_name(f"{name}.jsonl").read_text(encoding="utf-8")
    return [json.loads(line) for line in text.splitlines()]


def as_json(outcome):
    return outcome and {"winner": outcome.winner, "reason": outcome.reason}
