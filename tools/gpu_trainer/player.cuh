// A tiny, shallow network, which judges the moves of the offshoots.
#pragma once
#include "position.cuh"

constexpr int PLAYER_UNITS = 64, PLAYER_HEADS = 8;
constexpr int PLAYER_VECTORS = PLAYER_UNITS / 8;

// As in its file, but for the scale.
struct Player {
    uint4 rows[ROWS_PER_BUCKET][PLAYER_VECTORS], biases[PLAYER_VECTORS];
    uint4 output_weights[PLAYER_HEADS][2][PLAYER_VECTORS];
    int output_biases[PLAYER_HEADS], scale;
};

// The squares of `now` that hold the same piece in `before`.
__device__ inline u64 unchanged(const Position &before, const Position &now) {
    u64 changed = before.pieces_of(0) ^ now.pieces_of(0);
#pragma unroll
    for (int role = PAWN; role <= KING; role++) changed |= before.roles[role] ^ now.roles[role];
    return now.occupied() & ~changed;
}

// Two units' share of the output.
__device__ inline float screlu(u32 sums, u32 weights) {
    int low = min(max((int)(short)sums, 0), 255), high = min(max((int)sums >> 16, 0), 255);
    return low * low * (short)weights + high * high * ((int)weights >> 16);
}

// The first layer, for each colour.
struct alignas(16) Accumulators {
    uint4 sums[2][PLAYER_VECTORS];

    __device__ void update(const Player &player, const Position &before, const Position &now, bool afresh = false) {
        u64 same = unchanged(before, now);
#pragma unroll
        for (int colour = 0; colour < 2; colour++) {
            int flip = 56 * colour + (now.king_of(colour) & 4 ? 7 : 0);
            u64 added = now.occupied() & ~same, removed = before.occupied() & ~same;
            if (afresh || (before.king_of(colour) ^ now.king_of(colour)) & 4) {
                added = now.occupied(), removed = 0;
#pragma unroll
                for (int i = 0; i < PLAYER_VECTORS; i++) sums[colour][i] = player.biases[i];
            }
            auto apply = [&](const Position &position, u64 squares, bool remove) {
                for (; squares; squares &= squares - 1) {
                    int square = lowest(squares);
                    const uint4 *row = player.rows[64 * position.kind_at(square, colour) + (square ^ flip)];
#pragma unroll
                    for (int i = 0; i < PLAYER_VECTORS; i++) sums[colour][i] = applied(sums[colour][i], row[i], remove);
                }
            };
            apply(now, added, false), apply(before, removed, true);
        }
    }

    // For the side to move.
    __device__ int score(const Player &player, const Position &position) const {
        int head = (__popcll(position.occupied()) - 1) * PLAYER_HEADS / 32;
        float total = 0;
#pragma unroll
        for (int colour = 0; colour < 2; colour++) {
#pragma unroll
            for (int i = 0; i < PLAYER_VECTORS; i++) {
                uint4 x = sums[colour][i], w = player.output_weights[head][colour ^ position.black_moves][i];
                total += screlu(x.x, w.x) + screlu(x.y, w.y) + screlu(x.z, w.z) + screlu(x.w, w.w);
            }
        }
        return (total / 255 + player.output_biases[head]) * player.scale / (255 * 64);
    }
};
