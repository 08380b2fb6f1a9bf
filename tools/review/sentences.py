#!/usr/bin/env python3
"""Review games, and check each of the coach's sentences on python-chess's board.

A sentence is read from left to right as a row of clauses. Quoted moves are played as they come, and each
other clause is checked in the position that they have reached. Words that no clause covers are a failure,
so a new phrase cannot go unchecked. This shows that a sentence is true of its line and scores, not that the
line is best. Exit code 1 means that a sentence is false or missing.
"""

import json
import random
import re
import sys
from collections import Counter
from pathlib import Path

from clauses import CLAUSES, FalseClaim, Reading
from common import Json, games_of, json_lines, parser_for

LINKS = re.compile(r"([ ,:.]|(This|and|which|after|After|Now|to|with best play|with)\b)")


def check(move: Json, used: Counter[str]) -> None:
    if not move["reason"]:
        raise FalseClaim("a marked move has no sentence")
    reading, rest = Reading(move), move["reason"]["text"]
    while rest:
        found = ((clause, pattern.match(rest)) for pattern, clause in CLAUSES)
        clause, match = next((pair for pair in found if pair[1]), (None, LINKS.match(rest)))
        if not match:
            raise FalseClaim(f"no clause covers {rest!r}")
        if clause:
            clause(reading, *match.groups())
            used[clause.__name__] += 1
        rest = rest[match.end() :]
    reading.finish()


def describe(move: Json) -> str:
    return f"{move['fen']}  {move['san']} ({move['mark']})\n    {(move['reason'] or {}).get('text')}"


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("pgn", type=Path, nargs="*")
    parser.add_argument("--reviews", type=Path, help="check this output of `review --json` instead")
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--skip", type=int, default=0, help="games to pass over")
    parser.add_argument("--nodes", type=int, help="the review's effort (default: its own)")
    parser.add_argument("--sample", type=int, default=0, help="print so many sentences, to read them")
    args = parser.parse_args()

    if args.reviews:
        reviews = [json.loads(line) for line in args.reviews.read_text("utf-8").splitlines()]
    else:
        games = games_of(args.pgn)[args.skip : args.skip + args.games]
        effort = ["--nodes", str(args.nodes)] if args.nodes else []
        reviews = json_lines([args.tabiya, "review", *effort], "\n".join(games))
    moves = [move for game in reviews for move in game["moves"] if move["mark"] or move["reason"]]
    used: Counter[str] = Counter()
    failures = 0
    for move in moves:
        try:
            check(move, used)
        except (FalseClaim, ValueError) as error:
            failures += 1
            print(f"{describe(move)}\n    FALSE: {error}")
    for move in random.Random(0).sample(moves, min(args.sample, len(moves))):
        print(describe(move))
    print("Clauses:", ", ".join(f"{name} {count}" for name, count in used.most_common()))
    print(f"{len(reviews)} games, {len(moves)} sentences, {failures} false")
    return int(failures > 0 or not moves)


if __name__ == "__main__":
    sys.exit(main())
