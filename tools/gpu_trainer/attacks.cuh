// The squares that a set of pieces attacks, found with shifts and no tables.
#pragma once
#include "common.cuh"

constexpr u64 FILE_A = 0x0101010101010101, FILE_H = FILE_A << 7;

template <int BY> __device__ u64 shift(u64 set) { return BY > 0 ? set << (BY & 63) : set >> (-BY & 63); }

template <int FILES, int RANKS> __device__ u64 step(u64 set) {
    return shift<8 * RANKS + FILES>(set & (FILES > 0 ? ~FILE_H : FILES < 0 ? ~FILE_A : ~0ull));
}

// A Kogge-Stone fill: the reach doubles three times.
template <int FILES, int RANKS> __device__ u64 slide(u64 set, u64 empty) {
    constexpr int BY = 8 * RANKS + FILES;
    empty &= step<FILES, RANKS>(~0ull);
    set |= shift<BY>(set) & empty, empty &= shift<BY>(empty);
    set |= shift<2 * BY>(set) & empty, empty &= shift<2 * BY>(empty);
    return step<FILES, RANKS>(set | (shift<4 * BY>(set) & empty));
}

__device__ inline u64 attacks(int kind, u64 set, u64 empty) {
    int role = kind % 6;
    u64 beside = step<1, 0>(set) | step<-1, 0>(set), found = 0;
    u64 two_away = step<1, 0>(step<1, 0>(set)) | step<-1, 0>(step<-1, 0>(set));
    if (role == PAWN) return kind < ENEMY ? beside << 8 : beside >> 8;
    if (role == KNIGHT) return beside << 16 | beside >> 16 | two_away << 8 | two_away >> 8;
    if (role == KING) return beside | (beside | set) << 8 | (beside | set) >> 8;
    if (role != ROOK) {
        found |= slide<1, 1>(set, empty) | slide<-1, 1>(set, empty) | slide<1, -1>(set, empty) | slide<-1, -1>(set, empty);
    }
    if (role != BISHOP) {
        found |= slide<1, 0>(set, empty) | slide<-1, 0>(set, empty) | slide<0, 1>(set, empty) | slide<0, -1>(set, empty);
    }
    return found;
}
