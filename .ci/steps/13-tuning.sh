#!/usr/bin/env bash
# `spsa` lists the tunable numbers in OpenBench's form, and each is an option that reaches the search.
set -euo pipefail

python - <<'END'
import os
import subprocess

import chess
import chess.engine

binary = os.environ["TABIYA"]
listed = subprocess.run([binary], input="spsa\nquit\n", capture_output=True, text=True, check=True).stdout
rows = [line.split(", ") for line in listed.splitlines()]
assert rows and all(len(row) == 7 and row[1] == "int" for row in rows), listed


def nodes(options):
    with chess.engine.SimpleEngine.popen_uci(binary) as engine:
        engine.configure(options)
        return engine.analyse(chess.Board(), chess.engine.Limit(depth=9))["nodes"]


assert nodes({row[0]: row[2] for row in rows}) == nodes({}) != nodes({rows[0][0]: rows[0][4]})
END
