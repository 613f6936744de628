"""The computer player, the solver, analysis and game review.

Start with the module that answers your question: `player` (best_move), `solver` (solve,
best_play), `analysis` or `reviewing`. Lessons ask through `repeatable`. What any of them proves is
a `proof.Proof`. `houserules` has the house rules that the engine knows. Below them, `search` drives
the loops of `core`, `jit` compiles those, and `endgames` has the tables.

Terms of art
    hero       The seat for which a search is made. All the other seats are one side against it.
    node       One position visited or made. Work is counted in nodes, alike on every machine.
    turn       One seat's whole run of moves. "Wins in 2 turns" counts the winner's own turns,
               with any that it is in.
    ply        How many moves a position lies from the root, where the search began.
    depth      How far alpha-beta looks: 2 for a move that ends a turn, 1 for a removal.
    removal    A slide that isolates a tile. Any other slide, and a pass, is quiet.
    way        A direction, as a number from 0 to 3.
    push       The tile at a row's end, with the way that it is pushed. A ban forbids one push.
    horizon    The turns within which a search has proved that there is no forced win.
    table      The transposition table, in which a search remembers positions.
    tables     The endgame tables. A position that they hold is tabled.
    workspace  One thread's memory for a search.
    run        A `Run` is the workspaces of one question, with their table and their limits.
    backend    The core in a form that can be called: compiled, or plain Python.
    build      The compiling and loading of a backend for one size of board, and its cached files.

Seats count from 0 in `core` and in a workspace, and from 1 everywhere else.
"""
