"""What a person sees, and can still do, while Python is busy."""

import asyncio
import threading

import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from isolate_widget.base.scheduler import Scheduler, Timer


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("from isolate_widget import match; match(['random', 'random'], 2, workers=1);", "0/2"),
        ("from isolate_widget.base.console import say; say('Compiling')", "Compiling"),
    ],
    ids=["progress bar", "remark"],
)
def test_news_of_a_wait_shows_in_a_notebook_and_leaves_nothing(code, shown):
    seen = []

    class Client(NotebookClient):
        def process_message(self, msg, cell, cell_index):
            seen.append(msg["content"].get("data", {}).get("text/plain", ""))
            return super().process_message(msg, cell, cell_index)

    [cell] = Client(new_notebook(cells=[new_code_cell(code)])).execute().cells
    assert any(shown in text for text in seen)
    assert [output.get("data") for output in cell.outputs] == [{"text/plain": ""}]


def test_with_no_threads_a_click_gets_in_between_two_jobs():
    scheduler, done = Scheduler(), []

    async def work():
        loop = asyncio.get_running_loop()

        def first():
            done.append("first")
            loop.call_soon(done.append, "click")

        for task in first, lambda: done.append("second"):
            scheduler.add(Timer(0, task, threading.Event()))
        while len(done) < 3:
            await asyncio.sleep(0)

    thread = threading.Thread(target=asyncio.run, args=[work()])  # Playwright may own this loop.
    thread.start()
    thread.join()
    assert done == ["first", "click", "second"]
