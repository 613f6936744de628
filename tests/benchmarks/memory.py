"""A real kernel's resident memory, with ten widgets open, as games are played in them."""

import psutil
from jupyter_client.manager import start_new_kernel

SETUP = """
from isolate_widget import *
widgets = [IsolateWidget(pace=0) for _ in range(10)]
def play(games):
    for number in range(games):
        w = widgets[number % 10]
        w.position = Position.start(2 + number % 3)
        levels = ["expert" if number == 0 else "hard", "medium", "easy", "beginner"]
        w.computer = dict(zip(w.position.seats, levels))
        assert w.wait(600) and w.outcome, w._view
    analyse(w.game.start, seconds=0.5), best_move(w.game.start, seconds=0.2), review(w.game)
"""

if __name__ == "__main__":
    manager, client = start_new_kernel()
    try:
        for played, code in [(0, SETUP), *((games, "play(25)") for games in range(25, 151, 25))]:
            reply = client.execute_interactive(code, output_hook=lambda _: None)["content"]
            assert reply["status"] == "ok", reply["evalue"]
            resident = psutil.Process(manager.provisioner.pid).memory_info().rss
            print(f"after {played} games: {resident / 1e6:.0f} MB", flush=True)
    finally:
        client.stop_channels()
        manager.shutdown_kernel()
