// Short games from streamed positions, all advancing a ply at a time. The player is a simpler form of the one in
// tools/trainer/src/generate: one ply, then the best capture and its answers, and blunders are taken back.
#pragma once
#include "player.cuh"

constexpr int PLIES = 32, MOST_MOVES = 64, GAME_BYTES = 768;  // as in offshoots.py
constexpr int ILLEGAL = -30000;
constexpr int CAPTURE_DEPTH = 4;
// Each move's score gets up to this much added at random, so that games differ.
constexpr int NOISE = 24;
// Taken from a move that undoes the last one.
constexpr int SHUFFLE = 80;
// A move is safe if it scores within this of the best. Most random moves are.
constexpr int SAFE = 300, TRIES_FOR_SAFE_MOVE = 6;
// A side that leads by this much plays more random moves, which brings many games back to life.
constexpr int LEAD = 450;
// A move is usually taken back if its score has fallen this far by the player's next turn.
constexpr int BLUNDER = 150, MOST_TAKE_BACKS = 3;
// Scores beyond this are recorded less often.
constexpr float LOPSIDED = 650;
constexpr float RANDOM_MOVE_CHANCE = 0.06, LEADERS_RANDOM_MOVE_CHANCE = 0.2, SAFE_CHANCE = 0.8;
constexpr float TAKE_BACK_CHANCE = 0.9, BRANCH_CHANCE = 0.6, UNSETTLED_CHANCE = 0.1;

// SplitMix64.
struct Random {
    u64 state;

    __device__ int below(int limit) {
        u64 mixed = state += 0x9E3779B97F4A7C15;
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9;
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB;
        return (mixed >> 32) * limit >> 32;
    }

    __device__ bool chance(float probability) { return below(1 << 20) < probability * (1 << 20); }
};

struct Ply {
    Position position;
    u64 refuted;  // the moves that were taken back, by their places in the list
    Move move;
    short place, expected;  // the score of a random move is ILLEGAL, so it is never regretted
};

struct Game {
    Ply now, earlier[2];  // the mover's last ply, and then the other side's
    Accumulators accumulators;
    Random random;
    int ply, count;
    Move moves[MOST_MOVES];
};
static_assert(sizeof(Game) <= GAME_BYTES);

__device__ inline Ply new_ply(const Position &position) { return {position, 0, {}, 0, ILLEGAL}; }

KERNEL start_games(const Record *starts, const u64 *seeds, Game *games) {
    Game &game = games[THREAD];
    game.now = game.earlier[0] = game.earlier[1] = new_ply(Position::from(starts[THREAD]));
    game.random = {seeds[THREAD]}, game.ply = 0;
}

KERNEL list_moves(const Player *player, Game *games) {
    Game &game = games[THREAD];
    Position position = game.now.position;
    int count = 0;
    for (u64 pieces = position.own; pieces; pieces &= pieces - 1) {
        for (u64 rest = position.targets(lowest(pieces)); rest && count < MOST_MOVES; rest &= rest - 1) {
            game.moves[count++] = {(u8)lowest(pieces), (u8)lowest(rest)};
        }
    }
    Accumulators accumulators;
    accumulators.update(*player, position, position, true);
    game.count = count, game.accumulators = accumulators;
}

// A thread for each game and move. Either side may stop the line of captures that follows.
KERNEL score_moves(const Player *player, const Game *games, short *scores) {
    const Game &game = games[THREAD / MOST_MOVES];
    int place = THREAD % MOST_MOVES;
    scores[THREAD] = ILLEGAL;
    if (place >= game.count || game.now.refuted & bit(place)) return;
    Position before = game.now.position, position = before.after(game.moves[place]);
    if (!position.is_legal()) return;

    Accumulators accumulators = game.accumulators;
    int floor = ILLEGAL + SHUFFLE + 1, ceiling = -floor, score;
    for (int depth = 0;; depth++) {
        accumulators.update(*player, before, position);
        score = min(max(accumulators.score(*player, position) * (depth % 2 ? 1 : -1), floor), ceiling);
        (depth % 2 ? floor : ceiling) = score;
        before = position;
        if (floor == ceiling || depth == CAPTURE_DEPTH || !position.take_winning_capture()) break;
    }
    scores[THREAD] = score;
}

// The place of a random legal move, or failing that of the best.
__device__ inline int random_move(const short *scores, int count, int best, Random &random) {
    int least = random.chance(SAFE_CHANCE) ? max(scores[best] - SAFE, ILLEGAL) : ILLEGAL;
    for (int i = 0; i < TRIES_FOR_SAFE_MOVE; i++) {
        int place = random.below(count);
        if (scores[place] > least) return place;
    }
    return best;
}

// Perhaps records the position once its captures are over.
__device__ inline void offer(Position position, int score, Random &random, Record &record) {
    if (!random.chance(fmaxf(LOPSIDED * LOPSIDED / (1 + score * score), 0.3f))) return;
    if (!random.chance(UNSETTLED_CHANCE)) {
        while (position.take_winning_capture()) {}
    }
    bool is_bare = __popcll(position.occupied()) <= random.below(6) + 2;  // games linger there
    if (!is_bare && !position.in_check()) record = position.record();
}

// Makes a move or takes one back, and fills this ply's record or leaves it empty.
KERNEL advance_games(const short *all_scores, Game *games, Record *records) {
    Game &game = games[THREAD];
    const short *scores = all_scores + THREAD * MOST_MOVES;
    Record &record = records[THREAD * PLIES + game.ply++];
    Random &random = game.random;
    Ply now = game.now, last = game.earlier[0];
    int best = -1, best_score = ILLEGAL;
    for (int place = 0; place < game.count; place++) {
        if (scores[place] == ILLEGAL) continue;
        bool shuffles = game.moves[place].from == last.move.to && game.moves[place].to == last.move.from;
        int score = scores[place] + random.below(NOISE) - SHUFFLE * shuffles;
        if (score > best_score) best = place, best_score = score;
    }

    if (best >= 0) {
        int place = random.chance(BRANCH_CHANCE) ? random_move(scores, game.count, best, random) : best;
        offer(now.position.after(game.moves[place]), scores[place], random, record);
    }
    bool regrets = best_score < min(last.expected - BLUNDER, 0) && __popcll(last.refuted) < MOST_TAKE_BACKS;
    if (regrets && random.chance(TAKE_BACK_CHANCE)) {
        last.refuted |= bit(last.place);
        game.now = last, game.earlier[0] = game.earlier[1] = new_ply(last.position);
    } else if (best >= 0) {
        bool by_chance = random.chance(best_score > LEAD ? LEADERS_RANDOM_MOVE_CHANCE : RANDOM_MOVE_CHANCE);
        now.place = by_chance ? random_move(scores, game.count, best, random) : best;
        now.move = game.moves[now.place], now.expected = by_chance ? ILLEGAL : best_score;
        game.earlier[0] = game.earlier[1], game.earlier[1] = now;
        game.now = new_ply(now.position.after(now.move));
    }
}
