// The teacher's first layer. Records come in the order of play, so a thread walks a run of them and applies
// only the rows by which each differs from the one before.
#pragma once
#include "common.cuh"

constexpr int TEACHER_WIDTH = 3072, RUN = 32;

struct alignas(16) Changes {
    u16 count, afresh;
    u16 rows[62];  // twice the row, and one more to remove it
};

__device__ inline int teacher_row(int king, int kind, int square) {
    int plane = kind % 6 == KING ? 10 : 2 * (kind % 6) + kind / 6;
    return 704 * (4 * (7 - king / 8) + 7 - king % 8) + 64 * plane + square;
}

// A thread for each record and colour.
KERNEL teacher_changes(const Record *records, const int *material_weights, Changes *all_changes, int *material,
                       long long *heads) {
    int n = THREAD / 2, colour = THREAD % 2, previous = max(n - 1, 0);
    int half = colour ^ records[n].black_moves, earlier_half = colour ^ records[previous].black_moves;
    Board now(records[n], half, false), before(records[previous], earlier_half, false);
    int pieces = __popcll(now.occupied), head = (pieces - 1) / 4, sum = 0, count = 0;
    for (u64 rest = now.occupied | before.occupied; rest; rest &= rest - 1) {
        int square = lowest(rest), kind = now.at(square), old = before.at(square);
        if (kind != EMPTY) sum += material_weights[8 * teacher_row(now.king, kind, square) + head];
        if (kind != old) count += (kind != EMPTY) + (old != EMPTY);
    }
    material[2 * n + half] = sum, heads[n] = head;

    Changes &changes = all_changes[THREAD];
    changes.afresh = n % RUN == 0 || now.king != before.king || count > pieces;
    if (changes.afresh) before.occupied = 0;
    count = 0;
    for (u64 rest = now.occupied | before.occupied; rest; rest &= rest - 1) {
        int square = lowest(rest), kind = now.at(square), old = before.at(square);
        if (kind == old) continue;
        if (kind != EMPTY) changes.rows[count++] = 2 * teacher_row(now.king, kind, square);
        if (old != EMPTY) changes.rows[count++] = 2 * teacher_row(now.king, old, square) + 1;
    }
    changes.count = count;
}

__device__ inline u32 two_products(u32 a, u32 b) {
    return clip((short)a) * clip((short)b) / 128 | (clip((int)a >> 16) * clip((int)b >> 16) / 128) << 8;
}

// A thread for each run, colour and eight pairs of units.
KERNEL teacher_layer(const Record *records, const Changes *all_changes, const uint4 *weights, const uint4 *biases,
                     uint2 *activations) {
    constexpr int LANES = TEACHER_WIDTH / 16;
    int lane = THREAD % LANES, colour = THREAD / LANES % 2, first = THREAD / LANES / 2 * RUN;
    uint4 low = {}, high = {};
    for (int n = first; n < first + RUN; n++) {
        const Changes &changes = all_changes[2 * n + colour];
        if (changes.afresh) low = biases[lane], high = biases[LANES + lane];
        int count = changes.count;
#pragma unroll 4
        for (int i = 0; i < count; i++) {
            int change = changes.rows[i];
            const uint4 *row = weights + change / 2 * 2 * LANES + lane;
            low = applied(low, row[0], change % 2), high = applied(high, row[LANES], change % 2);
        }
        activations[(2 * n + (colour ^ records[n].black_moves)) * LANES + lane] = {
            two_products(low.x, high.x) | two_products(low.y, high.y) << 16,
            two_products(low.z, high.z) | two_products(low.w, high.w) << 16};
    }
}
