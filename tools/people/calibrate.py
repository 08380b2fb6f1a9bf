#!/usr/bin/env python3
"""Play Tabiya's weakened settings, to check people's scale and to tie the engine scale to a release.

`people-N` is that rating on people's scale against the one 200 lower. `engine-N` is that `UCI_Elo` against
the same in the release, which defines the engine scale; levels 2, 3 and 4 are its 1000, 1600 and 2200. With
--write, each row of src/engine/strength/scale.rs that was played moves by the lead that it showed. Build and
run again to check the new table.

Finished batches are kept in --state. Run it again to resume, or with more --games to go on. Exit code 1 means
a forfeit or a missed target.
"""

import argparse
import hashlib
import json
import math
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

TABLE = Path(__file__).resolve().parents[2] / "src/engine/strength/scale.rs"
ROW = re.compile(r"^( +\( *(\d+), )( *\d+)(?=\),$)", re.MULTILINE)
BATCH_GAMES = 20
STEP = 200
# The Elo of play that one point of people's scale brings, roughly.
ELO_PER_POINT = 1.0
# From here up a won game is not thrown away, so it may be adjudicated.
RELIABLE_FROM = {"engine": 2000, "people": 3000}


@dataclass
class Match:
    scale: str
    rating: int
    wins: int = 0
    losses: int = 0
    draws: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def score(self) -> float:
        return (self.wins + self.draws / 2) / self.games

    def lead(self, deviations: float = 0) -> float:
        """In Elo, so many standard errors from the score. Half a point keeps that of a clean sweep finite."""
        error = math.sqrt(((self.wins + self.draws / 4) / self.games - self.score**2) / self.games)
        score = min(max(self.score + deviations * error, 0.5 / self.games), 1 - 0.5 / self.games)
        return 400 * math.log10(score / (1 - score))

    @property
    def is_on_target(self) -> bool:
        return 0.65 <= self.score <= 0.85 if self.scale == "people" else abs(self.lead()) <= 100

    def __str__(self) -> str:
        return (
            f"{self.scale}-{self.rating:<4}  +{self.wins} -{self.losses} ={self.draws}  {self.score:.0%}  "
            f"{self.lead():+.0f} Elo ({self.lead(-1.96):+.0f} to {self.lead(1.96):+.0f})"
            f"{'' if self.is_on_target else '  missed'}"
        )


def named_match(name: str) -> Match:
    scale, _, rating = name.partition("-")
    if scale not in RELIABLE_FROM:
        raise ValueError(name)
    return Match(scale, int(rating))


def play_batch(match: Match, args: argparse.Namespace) -> list[int]:
    def engine(name: str, program: str, rating: int) -> list[str]:
        scale = ["option.EloScale=People"] if match.scale == "people" else []
        return ["-engine", f"name={name}", f"cmd={program}", f"option.UCI_Elo={rating}", *scale]

    opponent = (args.tabiya, match.rating - STEP) if match.scale == "people" else (args.release, match.rating)
    command = [
        args.tabiya,
        "referee",
        *engine("first", args.tabiya, match.rating),
        *engine("second", *opponent),
    ]
    # Weakened play has its own budget of nodes, which a clock could only cut short.
    command += ["-each", "option.UCI_LimitStrength=true", "tc=600+5", "--json"]
    # Both choose their own openings, as they would against a person.
    command += ["-openings", f"file={args.state / 'start.epd'}", "format=epd"]
    command += ["-rounds", str(BATCH_GAMES // 2), "-games", "2", "-repeat"]
    command += ["-concurrency", str(args.concurrency), "-pgnout", f"file={args.state / 'games.pgn'}"]
    if match.rating >= RELIABLE_FROM[match.scale]:
        command += ["-resign", "movecount=3", "score=600", "twosided=true"]
        command += ["-draw", "movenumber=40", "movecount=10", "score=20"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"the referee failed on {match.scale}-{match.rating}:\n{done.stderr}")
    engines = {
        each["name"]: each for each in json.loads(done.stdout.splitlines()[-1])["standings"]["engines"]
    }
    # A forfeit says nothing of strength.
    if faults := [kind for each in engines.values() for kind, count in each["faults"].items() if count]:
        sys.exit(f"games were forfeited ({', '.join(faults)}); run again to replay the batch")
    return [engines["first"][outcome] for outcome in ("wins", "losses", "draws")]


def play(match: Match, args: argparse.Namespace) -> None:
    # Results belong to the binaries that played them.
    programs = [args.tabiya] + [args.release] * (match.scale == "engine")
    folder = (
        args.state / hashlib.sha256(b"".join(Path(path).read_bytes() for path in programs)).hexdigest()[:12]
    )
    folder.mkdir(exist_ok=True)
    while match.games < args.games:
        path = folder / f"{match.scale}-{match.rating}_{match.games}.json"
        if not path.exists():
            draft = path.with_suffix(".part")
            draft.write_text(json.dumps(play_batch(match, args)))
            draft.replace(path)
        wins, losses, draws = json.loads(path.read_text())
        match.wins, match.losses, match.draws = match.wins + wins, match.losses + losses, match.draws + draws


def write_table(matches: list[Match]) -> None:
    leads = {match.rating: match.lead() for match in matches if match.scale == "engine"}
    lowest = 0

    def moved(row: re.Match[str]) -> str:
        nonlocal lowest
        rating = max(lowest, 10 * round((int(row[3]) - leads.get(int(row[2]), 0) / ELO_PER_POINT) / 10))
        lowest = rating + 10
        return f"{row[1]}{rating:4}"

    TABLE.write_text(ROW.sub(moved, TABLE.read_text()))


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("matches", nargs="*", type=named_match, metavar="MATCH", help="(default: all)")
    parser.add_argument("--tabiya", default="target/release/tabiya", help="path of the binary")
    parser.add_argument("--release", help="path of a build of commit 6b3e8be")
    parser.add_argument("--state", type=Path, default=Path("target/people/calibrate"))
    parser.add_argument("--games", type=int, default=200, help=f"in each match, in batches of {BATCH_GAMES}")
    parser.add_argument("--concurrency", type=int, default=1)
    parser.add_argument("--write", action="store_true", help="correct the table between the scales")
    args = parser.parse_args()

    ladder = [Match("people", rating) for rating in range(400 + STEP, 3001, STEP)]
    matches = args.matches or ladder + [
        Match("engine", int(row[2])) for row in ROW.finditer(TABLE.read_text())
    ]
    if args.games < 1 or not args.release and any(match.scale == "engine" for match in matches):
        parser.error("every match needs --games, and those of the engine scale need --release")
    args.state.mkdir(parents=True, exist_ok=True)
    (args.state / "start.epd").write_text("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -\n")
    for match in matches:
        play(match, args)
        print(match, flush=True)
    if args.write:
        write_table(matches)
    return 0 if all(match.is_on_target for match in matches) else 1


if __name__ == "__main__":
    sys.exit(main())
