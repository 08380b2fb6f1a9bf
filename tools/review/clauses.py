"""The clauses of the coach's sentences, each with what must hold on the board for it to be true."""

import re
from collections import Counter
from collections.abc import Callable

import chess

from common import Json

ROLE = "(pawn|knight|bishop|rook|queen|king)"
SQUARE = "([a-h][1-8])"
PIECE = f"the {ROLE} on {SQUARE}"
SAN = r"(?:O-O(?:-O)?|[KQRBN]?[a-h]?[1-8]?x?[a-h][1-8](?:=[QRBN])?)[+#]?"
SOME = r"(?:a|the|two|three|four|\d+) (?:pawn|knight|bishop|rook|queen)s?"
MATERIAL = f"({SOME}(?:(?:, | and ){SOME})*)"
POINTS = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9, "king": 100}
NUMBERS = {"a": 1, "the": 1, "two": 2, "three": 3, "four": 4}

Clause = Callable[..., None]
CLAUSES: list[tuple[re.Pattern[str], Clause]] = []


class FalseClaim(Exception):
    """The board does not bear a clause out."""


def require(holds: object, what: str) -> None:
    if not holds:
        raise FalseClaim(what)


def clause(pattern: str) -> Callable[[Clause], Clause]:
    def register(check: Clause) -> Clause:
        CLAUSES.append((re.compile(pattern), check))
        return check

    return register


def after(board: chess.Board, *moves: str) -> chess.Board:
    board = board.copy()
    for san in moves:
        board.push_san(san)
    return board


class Reading:
    """Where a sentence has got to, in the line that was played or in the best."""

    def __init__(self, move: Json) -> None:
        self.move = move
        self.start = chess.Board(move["fen"])
        self.mover = self.start.turn
        self.played = after(self.start, move["san"])
        self.is_praise = move["mark"] in ("good", "brilliant")
        self.at_end: list[Callable[[], None]] = []
        self.follow(move, self.start if self.is_praise else self.played)

    def follow(self, line: Json, board: chess.Board) -> None:
        self.finish()
        self.line, self.board = line, board.copy()
        self.winner = board.turn

    def finish(self) -> None:
        """Checks what was said of the end of the line."""
        while self.at_end:
            self.at_end.pop()()

    def ahead(self) -> list[str]:
        moves: list[str] = self.line["line"][len(self.board.move_stack) :]
        return moves

    def chances(self, side: chess.Color) -> float:
        white: float = self.line["eval"]["win_percent"]
        return white if side else 100 - white

    def landed(self) -> chess.Square:
        """Where the last move's piece stands."""
        return self.board.peek().to_square

    def before_last(self) -> chess.Board:
        board = self.board.copy()
        board.pop()
        return board


def name_at(board: chess.Board, square: chess.Square) -> str:
    role = board.piece_type_at(square)
    return chess.piece_name(role) if role else ""


def find(board: chess.Board, side: chess.Color, role: str, name: str) -> chess.Square:
    square = chess.parse_square(name)
    require(name_at(board, square) == role and board.color_at(square) == side, f"no {role} on {name}")
    return square


def passed(board: chess.Board) -> chess.Board:
    require(not board.is_check(), "it is check")
    board = board.copy()
    board.push(chess.Move.null())
    return board


def lead(board: chess.Board, side: chess.Color) -> int:
    pieces = board.piece_map().values()
    return sum(POINTS[chess.piece_name(p.piece_type)] * (1 if p.color == side else -1) for p in pieces)


def can_take(board: chess.Board, square: chess.Square) -> bool:
    return any(move.to_square == square and board.is_capture(move) for move in board.legal_moves)


def x_rays(board: chess.Board, front: chess.Square) -> set[str]:
    """The pieces that stand behind `front`, as the other side's pieces see it."""
    side, bare = board.color_at(front), board.copy(stack=False)
    bare.remove_piece_at(front)
    behind = (bare.attacks(ours) - board.attacks(ours) for ours in board.attackers(not side, front))
    return {
        name_at(board, square) for squares in behind for square in squares if board.color_at(square) == side
    }


# Lines and scores


@clause(rf"(\d+\.(?:\.\.)? {SAN}(?: (?:\d+\. )?{SAN})*)")
def moves(reading: Reading, text: str) -> None:
    for word in text.split():
        if word[0].isdigit():
            number = f"{reading.board.fullmove_number}{'.' if reading.board.turn else '...'}"
            require(word == number, f"{word} should be {number}")
        else:
            require(reading.ahead()[:1] == [word], f"{word} is not the line's next move")
            require(reading.board.san(reading.board.parse_san(word)) == word, f"{word} is misspelt")
            reading.board.push_san(word)


@clause(r"allows\b")
def allows(reading: Reading) -> None:
    require(not reading.is_praise, "praise allows nothing")


@clause(r"[Yy]ou missed|whereas")
def better_line(reading: Reading) -> None:
    require(reading.move["best"]["san"] != reading.move["san"], "the best move was played")
    reading.follow(reading.move["best"], reading.start)


@clause(r"(White|Black) is (slightly better|clearly better|winning)")
def standing(reading: Reading, side: str, words: str) -> None:
    low, high = {"slightly better": (55, 65), "clearly better": (65, 80), "winning": (80, 100)}[words]
    require(low <= reading.chances(side == "White") <= high, f"{side} is not {words}")


@clause("the game is level")
def level(reading: Reading) -> None:
    require(45 <= reading.chances(chess.WHITE) <= 55, "it is not level")


@clause(r"(White|Black)'s winning chances are (\d+)%, against (\d+)%")
def chances(reading: Reading, side: str, now: str, otherwise: str) -> None:
    require(abs(reading.chances(side == "White") - int(now)) < 0.6, "other chances")
    better_line(reading)
    require(abs(reading.chances(side == "White") - int(otherwise)) < 0.6, "other chances with the best move")


# Mates and draws


@clause(r"(?:forces )?mate in (\d+)(, starting with)?")
def mate(reading: Reading, length: str, is_partial: str | None) -> None:
    made = reading.winner == reading.mover
    moves_left = reading.line["eval"]["mate"]
    require(moves_left is not None and abs(moves_left) + made == int(length), "the score is no such mate")
    require(reading.chances(reading.winner) == 100, "the other side mates")
    plies = 2 * int(length) - made

    def is_given() -> None:
        require(reading.board.is_checkmate() and len(reading.board.move_stack) == plies, "no mate")

    reading.at_end += [] if is_partial else [is_given]


@clause(r"(?:an? )?(back-rank|smothered|Arabian|Anastasia's|hook) mate")
def pattern(reading: Reading, name: str) -> None:
    board = reading.board
    king = board.king(board.turn) or 0
    checkers = {name_at(board, square): square for square in board.checkers()}
    guards = {
        name_at(board, square) for square in board.attackers(not board.turn, checkers.get("rook", king))
    }
    walls = [square for square in board.attacks(king) if board.color_at(square) == board.turn]
    rank = chess.square_rank(king)
    holds = {
        "back-rank": rank == (0 if board.turn else 7) and rank in map(chess.square_rank, checkers.values()),
        "smothered": "knight" in checkers and len(walls) == len(board.attacks(king)),
        "Arabian": king in chess.SquareSet(chess.BB_CORNERS) and "rook" in checkers and "knight" in guards,
        "Anastasia's": chess.square_file(king) in (0, 7) and board.pieces(chess.KNIGHT, not board.turn),
        "hook": "rook" in checkers and "knight" in guards,
    }
    require(board.is_checkmate() and holds[name], f"not a {name} mate")


@clause("is stalemate")
def stalemates(reading: Reading) -> None:
    require(reading.played.is_stalemate(), "no stalemate")


@clause("(stalemate|a draw for lack of mating material|a repetition)")
def draw(reading: Reading, kind: str) -> None:
    def is_reached() -> None:
        board = reading.board
        drawn = {"stalemate": board.is_stalemate(), "a repetition": board.is_repetition(2)}
        require(drawn.get(kind, board.is_insufficient_material()), f"no {kind}")

    reading.at_end.append(is_reached)


# Material


def counted(text: str | None) -> Counter[int]:
    """How many pieces of each worth. A knight and a bishop are alike."""
    pieces = re.findall(rf"(\w+) {ROLE}", text or "")
    return Counter(POINTS[role] for count, role in pieces for _ in range(NUMBERS.get(count) or int(count)))


def is_taken_either_way(reading: Reading) -> bool:
    """Whether the move that is blamed takes a piece, and the best line wins as much, to within a pawn."""
    before, best = lead(reading.start, reading.mover), reading.move["best"]["line"]
    taken = lead(reading.played, reading.mover) - before
    by_best = max(lead(after(reading.start, *best[:plies]), reading.mover) for plies in (2, 4)) - before
    return reading.winner != reading.mover and taken > 1 and by_best >= taken - 1


def changes_hands(reading: Reading, won: Counter[int], given: Counter[int], promotes: bool) -> None:
    """What the judged move took is counted too, and may be left out only if it was to be had anyway."""

    def is_so_since(origin: chess.Board) -> None:
        board, change, promotions = origin.copy(), Counter[int](), 0
        for move in reading.board.move_stack[len(origin.move_stack) :]:
            sign = 1 if board.turn == reading.winner else -1
            if board.is_capture(move):
                change[POINTS[name_at(board, move.to_square) or "pawn"]] += sign
            promotions += sign if move.promotion else 0
            board.push(move)
        gain = lead(board, reading.winner) - lead(origin, reading.winner)
        require(gain > 0 and (promotions > 0 or not promotes), "nothing is won")
        if not any(move.promotion for move in board.move_stack):
            require((+change, -change) == (won, given), f"what changes hands is {dict(change)}")
        if len(reading.ahead()) > 2:
            later = max(lead(after(board, *reading.ahead()[:plies]), reading.winner) for plies in (1, 2, 3))
            require(later > lead(origin, reading.winner), "it is given back at once")

    def is_so() -> None:
        try:
            is_so_since(reading.start)
        except FalseClaim:
            if not is_taken_either_way(reading):
                raise
            is_so_since(reading.played)

    reading.at_end.append(is_so)


def check_verb(reading: Reading, verb: str) -> None:
    require((verb == "wins") == (reading.winner == reading.mover), f"the mover never {verb} it")


@clause("(wins|loses) the exchange")
def exchange(reading: Reading, verb: str) -> None:
    check_verb(reading, verb)
    changes_hands(reading, Counter([5]), Counter([3]), promotes=False)


@clause(f"(wins|loses) {MATERIAL}(?: for {MATERIAL})?")
def material(reading: Reading, verb: str, won: str, given: str | None) -> None:
    check_verb(reading, verb)
    changes_hands(reading, counted(won), counted(given), promotes=False)


@clause(f"(?:lets a pawn promote|promotes a pawn)(?: at the cost of {MATERIAL})?")
def promotion(reading: Reading, given: str | None) -> None:
    changes_hands(reading, Counter(), counted(given), promotes=True)


@clause(f"(leaves|puts) {PIECE}(?:, where it(?: is)?)? (undefended|can be taken|to be taken): (.*) wins it")
def left_to_be_taken(reading: Reading, verb: str, role: str, name: str, state: str, taking: str) -> None:
    square = find(reading.board, reading.mover, role, name)
    require(bool(reading.board.attackers(reading.mover, square)) != (state == "undefended"), f"not {state}")
    require(verb == "leaves" or reading.start.color_at(square) != reading.mover, "it stood there")
    moves(reading, taking)
    require(reading.landed() == square, "it is not taken")
    changes_hands(reading, Counter([POINTS[role]]), Counter(), promotes=False)


@clause(f"takes the (undefended )?{ROLE} on {SQUARE}")
def takes(reading: Reading, is_undefended: str | None, role: str, name: str) -> None:
    square = find(reading.before_last(), not reading.winner, role, name)
    require(reading.landed() == square, "it is not taken")
    require(not (is_undefended and reading.board.attackers(not reading.winner, square)), "it is defended")


# Tactics


@clause(rf"forking (two {ROLE}s|{ROLE}(?:, {ROLE})* and {ROLE})")
def fork(reading: Reading, targets: str, *_: str) -> None:
    board = reading.board
    named = Counter(re.findall(ROLE, targets) * (2 if targets.startswith("two") else 1))
    attacked = board.attacks(reading.landed()) & board.occupied_co[board.turn]
    require(named <= Counter(name_at(board, square) for square in attacked), "they are not attacked")


@clause(f"(pinning|as) {PIECE} (?:is pinned )?to the king")
def pin(reading: Reading, verb: str, role: str, name: str) -> None:
    board = reading.board
    square = find(board, board.turn, role, name)
    require("king" in x_rays(board, square), "it is not pinned")
    require(verb == "as" or square in board.attacks(reading.landed()), "another piece pins it")


@clause(f"skewering {ROLE} and {ROLE}")
def skewer(reading: Reading, front: str, back: str) -> None:
    board = reading.board
    fronts = board.pieces(chess.PIECE_NAMES.index(front), board.turn)
    require(POINTS[front] > POINTS[back] and any(back in x_rays(board, at) for at in fronts), "no skewer")


@clause("a double check")
def double_check(reading: Reading) -> None:
    require(len(reading.board.checkers()) == 2, "no double check")


@clause(f"uncovering a check from {PIECE}")
def discovered_check(reading: Reading, role: str, name: str) -> None:
    square = find(reading.board, reading.winner, role, name)
    require(square in reading.board.checkers() and square != reading.landed(), "no such check")


@clause(f"uncovering the {ROLE}'s attack on {PIECE}")
def discovered_attack(reading: Reading, attacker: str, role: str, name: str) -> None:
    board = reading.board
    square = find(board, board.turn, role, name)
    new = board.attackers(reading.winner, square) - reading.before_last().attackers(reading.winner, square)
    require(
        any(name_at(board, at) == attacker and at != reading.landed() for at in new), "nothing is uncovered"
    )


@clause(f"trapping {PIECE}")
def trap(reading: Reading, role: str, name: str) -> None:
    board = reading.board
    square = find(board, board.turn, role, name)
    require(board.attackers(reading.winner, square), "it is not attacked")
    for escape in board.generate_legal_moves(chess.BB_SQUARES[square]):
        require(can_take(after(board, board.san(escape)), escape.to_square), f"{board.san(escape)} is safe")


@clause(f"removing a defender of {PIECE}")
def removal(reading: Reading, role: str, name: str) -> None:
    square = find(reading.board, not reading.winner, role, name)
    require(reading.landed() in reading.before_last().attackers(not reading.winner, square), "no defender")


@clause(f"drawing the {ROLE} away from guarding {SQUARE}")
def deflection(reading: Reading, role: str, name: str) -> None:
    board, post = reading.board, chess.parse_square(name)
    reply, later = board.parse_san(reading.ahead()[0]), after(board, *reading.ahead()[:2])
    require(
        name_at(board, reply.from_square) == role and post in board.attacks(reply.from_square), "no guard"
    )
    require(later.peek().to_square == post and post not in later.attacks(reply.to_square), "it still guards")


@clause(f"luring the {ROLE} to {SQUARE}")
def attraction(reading: Reading, role: str, name: str) -> None:
    lured = find(after(reading.board, reading.ahead()[0]), not reading.winner, role, name)
    require(lured == reading.landed(), "it goes there by itself")


# Threats and lasting changes


def just_moved(reading: Reading) -> chess.Board:
    """Praise may speak of its move without quoting it."""
    return reading.board if reading.board.move_stack else reading.played


@clause(f"threatening ({SAN})")
def threat(reading: Reading, san: str) -> None:
    require(after(passed(just_moved(reading)), san).is_checkmate(), "it would not mate")


@clause(f"attacking {PIECE}")
def attack(reading: Reading, role: str, name: str) -> None:
    board = just_moved(reading)
    require(can_take(passed(board), find(board, board.turn, role, name)), "it could not be taken")


@clause(f"stopping ({SAN})")
def stops_mate(reading: Reading, san: str) -> None:
    board = reading.played
    require(after(passed(reading.start), san).is_checkmate(), "it would not mate")
    require(
        not any(after(board, board.san(move)).is_checkmate() for move in board.legal_moves), "mate follows"
    )


@clause(f"saving {PIECE}")
def saves(reading: Reading, role: str, name: str) -> None:
    require(can_take(passed(reading.start), find(reading.start, reading.mover, role, name)), "it was safe")


@clause(f"offers {PIECE}")
def offers(reading: Reading, role: str, name: str) -> None:
    require(can_take(reading.played, find(reading.played, reading.mover, role, name)), "it cannot be taken")


@clause("is the only good move")
def only_move(reading: Reading) -> None:
    require(reading.move["mark"] == "good" and reading.move["loss"] == 0, "it is not the best")


@clause("(goes into a pawn ending|gives up castling|lets the queens come off|lets the pawns be doubled)")
def lasting_change(reading: Reading, change: str) -> None:
    def holds(board: chess.Board) -> bool:
        pawns = board.pieces(chess.PAWN, reading.mover)
        return {
            "goes into a pawn ending": board.occupied == board.pawns | board.kings,
            "gives up castling": not board.has_castling_rights(reading.mover),
            "lets the queens come off": not board.queens,
            "lets the pawns be doubled": len(set(map(chess.square_file, pawns))) < len(pawns),
        }[change]

    reading.at_end.append(
        lambda: require(holds(reading.board) and not holds(reading.start), "no such change")
    )
