// The rows of our first layer that a position turns on, as src/eval/features.rs numbers them.
#pragma once
#include "attacks.cuh"

// A view's list of rows. No position of a game comes near filling it.
constexpr int MOST_INPUTS = 128;
// Stands for a pawn on a1, so its weights stay zero.
constexpr int PADDING_ROW = 0;
__constant__ u8 king_buckets[32] = {KING_BUCKETS};

// A thread for each view: the mover's of a sample, then the other side's. Lists are padded to a multiple of four.
KERNEL list_inputs(const Record *pool, const long long *picks, u16 *all_rows, int *counts, float *labels,
                   long long *heads) {
    int view = THREAD, n = view / 2, count = 0;
    Record record = pool[picks[n]];
    Board board(record, view % 2, true);
    if (view % 2 == 0) labels[n] = record.score, heads[n] = (__popcll(record.occupied) - 1) * HEADS / 32;

    u16 *rows = all_rows + view * MOST_INPUTS;
    u64 sets[12] = {};
    int plane = THREAT_PLANES + king_buckets[board.king / 8 * 4 + board.king % 8];
    for (u64 rest = board.occupied; rest; rest &= rest - 1) {
        int square = lowest(rest), kind = board.kinds[square];
        sets[kind] |= 1ull << square;
        rows[count++] = ROWS_PER_BUCKET * plane + 64 * kind + square;
    }
    u64 targets = board.occupied & ~sets[KING] & ~sets[ENEMY + KING];
#pragma unroll
    for (int attacker = 0; attacker < THREAT_PLANES; attacker++) {
        u64 rest = attacks(attacker, sets[attacker], ~board.occupied) & targets;
        for (; rest && count < MOST_INPUTS; rest &= rest - 1) {
            rows[count++] = ROWS_PER_BUCKET * attacker + 64 * board.kinds[lowest(rest)] + lowest(rest);
        }
    }
    counts[view] = count;
    while (count % 4) rows[count++] = PADDING_ROW;
}
