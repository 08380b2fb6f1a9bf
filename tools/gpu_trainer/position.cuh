// Enough of the rules for short games from a record, which holds no castling rights and no en passant square.
// A king and a rook at home may castle, nothing takes en passant, and a pawn promotes only to a queen.
#pragma once
#include "attacks.cuh"

struct Move {
    u8 from, to;
};

__device__ inline u64 bit(int square) { return 1ull << square; }

// In pawns.
__device__ inline int worth(int role) { return 0x640905030301 >> 8 * role & 255; }

__device__ inline u64 flip_ranks(u64 set) {
    return (u64)__byte_perm(set, 0, 0x0123) << 32 | __byte_perm(set >> 32, 0, 0x0123);
}

// Loops over the roles are unrolled, which keeps a position in registers.
struct alignas(16) Position {
    u64 roles[6], own, enemy;
    int black_moves;

    __device__ static Position from(const Record &record) {
        Position position = {};
        Board board(record, 0, record.kings[0] % 8 < 4);
        position.black_moves = record.black_moves;
        for (u64 rest = board.occupied; rest; rest &= rest - 1) {
            int square = lowest(rest) ^ 56 * record.black_moves, kind = board.kinds[lowest(rest)];
            position.place(kind % 6, square);
            (kind < ENEMY ? position.own : position.enemy) |= bit(square);
        }
        return position;
    }

    __device__ Record record() const {
        Record record = {};
        int flip = 56 * black_moves, index = 0;
        record.occupied = black_moves ? flip_ranks(occupied()) : occupied();
        for (u64 rest = record.occupied; rest; rest &= rest - 1, index++) {
            u64 nibble = (u64)kind_at(lowest(rest) ^ flip, black_moves) << 4 * (index % 16);
            (index < 16 ? record.kinds[0] : record.kinds[1]) |= nibble;
        }
        record.kings[0] = king_among(own) ^ flip, record.kings[1] = king_among(enemy) ^ flip;
        record.black_moves = black_moves;
        return record;
    }

    __device__ u64 occupied() const { return own | enemy; }
    __device__ u64 pieces_of(int colour) const { return colour == black_moves ? own : enemy; }
    __device__ int king_among(u64 side) const { return lowest(roles[KING] & side); }
    __device__ int king_of(int colour) const { return king_among(pieces_of(colour)); }

    __device__ int role_at(int square) const {
        int found = PAWN;
#pragma unroll
        for (int role = KNIGHT; role <= KING; role++) found = roles[role] & bit(square) ? role : found;
        return found;
    }

    // As that colour sees it.
    __device__ int kind_at(int square, int colour) const {
        return role_at(square) + (pieces_of(colour) & bit(square) ? 0 : ENEMY);
    }

    __device__ void place(int new_role, int square) {
#pragma unroll
        for (int role = PAWN; role <= KING; role++) {
            roles[role] = role == new_role ? roles[role] | bit(square) : roles[role] & ~bit(square);
        }
    }

    __device__ void shift_piece(int from, int to, int role) {
        place(EMPTY, from), place(role, to);
        own ^= bit(from) | bit(to), enemy &= ~bit(to);
    }

    __device__ Position after(Move move) const {
        Position next = *this;
        int role = role_at(move.from), middle = (move.from + move.to) / 2;
        next.shift_piece(move.from, move.to, role == PAWN && (move.to < 8 || move.to >= 56) ? QUEEN : role);
        if (role == KING && move.to == move.from + 2) next.shift_piece(move.to + 1, middle, ROOK);
        if (role == KING && move.to == move.from - 2) next.shift_piece(move.to - 2, middle, ROOK);
        u64 moved = next.own;
        next.own = next.enemy, next.enemy = moved, next.black_moves ^= 1;
        return next;
    }

    // Of both colours, among the pieces that are `left`.
    __device__ u64 attackers(int square, u64 left) const {
        auto seen_by = [&](int kind) { return attacks(kind, bit(square), ~left); };
        u64 pawns = (seen_by(ENEMY + PAWN) & pieces_of(0)) | (seen_by(PAWN) & pieces_of(1));
        u64 steppers = (pawns & roles[PAWN]) | (seen_by(KNIGHT) & roles[KNIGHT]) | (seen_by(KING) & roles[KING]);
        u64 diagonal = seen_by(BISHOP) & (roles[BISHOP] | roles[QUEEN]);
        return left & (steppers | diagonal | (seen_by(ROOK) & (roles[ROOK] | roles[QUEEN])));
    }

    __device__ bool is_attacked(int square) const { return attackers(square, occupied()) & enemy; }
    __device__ bool in_check() const { return is_attacked(king_among(own)); }
    __device__ bool is_legal() const { return !(attackers(king_among(enemy), occupied()) & own); }

    // The square of the cheapest piece in a set that is not empty.
    __device__ int cheapest(u64 set) const {
#pragma unroll
        for (int role = PAWN; role < KING; role++) set = set & roles[role] ? set & roles[role] : set;
        return lowest(set);
    }

    // Static exchange evaluation: whether the capture wins material.
    __device__ bool wins(Move capture) const {
        int gain = worth(role_at(capture.to)), taker = capture.from;
        u64 left = occupied();
        for (bool ahead = true;; ahead = !ahead) {
            gain += ahead ? -worth(role_at(taker)) : worth(role_at(taker));
            left ^= bit(taker);
            u64 takers = gain > 0 == ahead ? 0 : attackers(capture.to, left) & (ahead ? enemy : own);
            if (!takers) return ahead;
            taker = cheapest(takers);
        }
    }

    // Plays the winning capture that takes the most, if there is one and it is legal.
    __device__ bool take_winning_capture() {
        u64 attacked = attacks(PAWN + ENEMY * black_moves, roles[PAWN] & own, 0);
#pragma unroll
        for (int role = KNIGHT; role <= KING; role++) attacked |= attacks(role, roles[role] & own, ~occupied());
        Move best = {};
        int most = 0;
        for (u64 rest = attacked & enemy; rest; rest &= rest - 1) {
            int to = lowest(rest), prize = worth(role_at(to));
            if (prize <= most) continue;
            Move capture = {(u8)cheapest(attackers(to, occupied()) & own), (u8)to};
            if (wins(capture)) best = capture, most = prize;
        }
        if (most == 0) return false;
        Position next = after(best);
        if (!next.is_legal()) return false;
        *this = next;
        return true;
    }

    __device__ u64 castling_targets() const {
        int home = 56 * black_moves;
        if (!(roles[KING] & own & bit(home + 4)) || in_check()) return 0;
        u64 rooks = (roles[ROOK] & own) >> home, blockers = occupied() >> home;
        bool kingside = rooks & 0x80 && !(blockers & 0x60) && !is_attacked(home + 5);
        bool queenside = rooks & 0x01 && !(blockers & 0x0E) && !is_attacked(home + 3);
        return (u64)(0x40 * kingside | 0x04 * queenside) << home;
    }

    // Where a piece of the mover can go, whether or not that leaves the king in check.
    __device__ u64 targets(int from) const {
        int role = role_at(from);
        u64 empty = ~occupied(), attacked = attacks(role + ENEMY * black_moves, bit(from), empty);
        if (role != PAWN) return (attacked & ~own) | (role == KING ? castling_targets() : 0);
        auto pushed = [&](u64 set) { return (black_moves ? set >> 8 : set << 8) & empty; };
        u64 ahead = pushed(bit(from)), third_rank = 0xFFull << (black_moves ? 40 : 16);
        return (attacked & enemy) | ahead | pushed(ahead & third_rank);
    }
};
