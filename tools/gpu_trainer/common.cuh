// What the kernels share. No thread waits for another, so the same source runs on a CPU as a plain loop.
// device.py defines HIDDEN, HEADS, BUCKETS, KING_BUCKETS and THREAT_PLANES from the engine's shape.
#pragma once

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef unsigned long long u64;

#ifdef __CUDACC__
#define KERNEL extern "C" __global__ void
#define THREAD (blockIdx.x * blockDim.x + threadIdx.x)
#else
#include "host.h"
#endif

// A position as the mover sees it; docs/training.md has the layout.
struct alignas(16) Record {
    u64 occupied;
    u64 kinds[2];
    short score;
    u8 kings[2];
    u8 result, label, halfmove_clock, black_moves;
};

constexpr int ROWS_PER_BUCKET = 768;
constexpr int PAWN = 0, KNIGHT = 1, BISHOP = 2, ROOK = 3, QUEEN = 4, KING = 5, ENEMY = 6, EMPTY = 12;

__device__ inline int lowest(u64 set) { return __ffsll(set) - 1; }

__device__ inline int clip(int sum) { return min(max(sum, 0), 127); }

// Eight sums of 16 bits, with a row of weights added or removed.
__device__ inline uint4 applied(uint4 sums, uint4 row, bool remove) {
    if (remove) return {__vsub2(sums.x, row.x), __vsub2(sums.y, row.y), __vsub2(sums.z, row.z), __vsub2(sums.w, row.w)};
    return {__vadd2(sums.x, row.x), __vadd2(sums.y, row.y), __vadd2(sums.z, row.z), __vadd2(sums.w, row.w)};
}

// The board from the end of the mover (half 0) or of the other side, and mirrored so that that side's king
// is on the left or on the right.
struct Board {
    u64 occupied = 0;
    u8 kinds[64];
    int king;

    __device__ Board(const Record &record, int half, bool king_on_left) {
        int flip = 56 * half + ((record.kings[half] % 8 < 4) == king_on_left ? 0 : 7), index = 0;
        king = record.kings[half] ^ flip;
        for (u64 rest = record.occupied; rest; rest &= rest - 1, index++) {
            int square = lowest(rest) ^ flip;
            int kind = (index < 16 ? record.kinds[0] : record.kinds[1]) >> 4 * (index % 16) & 15;
            kinds[square] = (kind + ENEMY * half) % 12;
            occupied |= 1ull << square;
        }
    }

    __device__ int at(int square) const { return occupied >> square & 1 ? kinds[square] : EMPTY; }
};
