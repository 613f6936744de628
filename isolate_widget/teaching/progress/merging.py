"""Whether the work in one progress file continues that in another, and the work of both."""

from collections.abc import Sequence

from ...base.text import title_form
from .records import Entry, Matcher, Progress, Record, spelling


def continues(later: Progress, earlier: Progress) -> bool:
    """Say whether one file could have become the other, in the lessons that both have."""
    work = {title_form(title): entries for title, entries in later.items()}
    return all(
        _grew_from(work.get(title_form(title), entries), entries)
        for title, entries in earlier.items()
    )


def _grew_from(later: Sequence[Entry], earlier: Sequence[Entry]) -> bool:
    """Say whether each earlier entry has a later one of its own, under whatever step id."""
    unchanged = set(later) & set(earlier)
    free = [entry for entry in later if entry not in unchanged]
    for old in (entry for entry in earlier if entry not in unchanged):
        heirs = [new for new in free if _is_heir(new, old)]
        if not heirs:
            return False
        free.remove(next((new for new in heirs if new.step == old.step), heirs[0]))
    return True


def _is_heir(new: Entry, old: Entry) -> bool:
    is_same_step = new.question == old.question if old.question else new.step == old.step
    return is_same_step and _could_follow(new.record, old.record)


def _could_follow(new: Record, old: Record) -> bool:
    if old.solved:
        return new == old
    has_tries = new.tries >= old.tries + new.solved
    return has_tries and new.hints >= old.hints and new.shown >= old.shown


def amount_of(progress: Progress) -> tuple[int, ...]:
    """Measure the work in a file, so that a later file has more than one that it continues."""
    entries = [entry for work in progress.values() for entry in work]
    records = [entry.record for entry in entries]
    effort = sum(record.tries + record.hints + record.shown for record in records)
    skips = sum(record.skipped for record in records)
    return len(entries), effort, skips, sum(bool(entry.question) for entry in entries)


def merged(files: Sequence[Progress], matcher: Matcher) -> Progress:
    """Put one student's files together. A step's best record counts, and none are added up."""
    versions: dict[str, list[tuple[Entry, ...]]] = {}
    for progress in files:
        for title, entries in progress.items():
            versions.setdefault(spelling(title, versions), []).append(entries)
    return {title: _best_entries(found, matcher) for title, found in versions.items()}


def _best_entries(versions: Sequence[tuple[Entry, ...]], matcher: Matcher) -> tuple[Entry, ...]:
    latest: list[tuple[Entry, ...]] = []
    for entries in sorted(versions, key=lambda entries: amount_of({"": entries}), reverse=True):
        if not any(_grew_from(later, entries) for later in latest):
            latest.append(entries)
    best: dict[object, Entry] = {}
    for entries in latest:
        for entry, renamed in zip(entries, matcher.renamed(entries), strict=True):
            key = (renamed.step, renamed.question)
            best[key] = max(best.get(key, entry), entry, key=_merit)
    return tuple(best.values())


def _merit(entry: Entry) -> tuple[int, ...]:
    record = entry.record
    return record.solved, record.tries, record.hints, record.shown
