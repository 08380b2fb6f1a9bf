"""Splits people's games into the three parts that never mix."""

import re
import zlib
from pathlib import Path

HELD_OUT_PERCENT = 14
LOOK_PERCENT = 18


def part_of(game: str) -> str:
    """`glance` and `look` fit the two stages; the second must not trust a glance that knows its games by
    heart. `held-out` is only measured on. Bullet goes to the first, whose features cost little."""
    if re.search(r'\[Event "[^"]*Bullet', game):
        return "glance"
    lot = zlib.crc32(" ".join(game.split()).encode()) % 100
    return "held-out" if lot < HELD_OUT_PERCENT else "look" if lot >= 100 - LOOK_PERCENT else "glance"


def read_games(folder: Path, *parts: str) -> list[str]:
    """The PGN of each game of these parts."""
    text = "\n".join(path.read_text(encoding="utf-8-sig") for path in sorted(folder.glob("*.pgn")))
    games = [game for game in re.split(r"^(?=\[Event )", text, flags=re.MULTILINE) if game.strip()]
    if not games:
        raise SystemExit(f"{folder} has no games in .pgn files")
    return [game for game in games if part_of(game) in parts]
