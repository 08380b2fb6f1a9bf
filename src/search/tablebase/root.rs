//! Which moves at the root keep the best outcome, with progress enough to reach it.

use super::{Tablebase, Wdl, fathom};
use crate::chess::{Game, Move, Position, Role};

/// A win is comfortable while it resets the fifty-move count by this ply. Some tables round their
/// distances, so the very last ply is not safe.
const COMFORTABLE_PLIES: u32 = 99;

/// A move as the distance tables see it, with a fresh fifty-move count.
pub struct Distance {
    pub mv: Move,
    pub wdl: Wdl,
    /// Plies to the next capture, pawn move or mate, counting this move.
    pub plies: u32,
}

/// The tables' verdict on the moves of a game's last position.
#[derive(Clone, Debug)]
pub struct RootRanking {
    /// Every legal move with its outcome, best first. Moves of equal rank are equally good.
    pub moves: Vec<RankedMove>,
    /// Whether distances were used. If so, any move of the best rank makes progress, and the search
    /// should stop probing, since to it all wins would look alike.
    pub by_distance: bool,
}

/// One move of a [`RootRanking`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RankedMove {
    /// The move.
    pub mv: Move,
    /// Its outcome for the side that plays it, given the game's history.
    pub wdl: Wdl,
    /// Higher is better.
    pub rank: i32,
}

impl RankedMove {
    /// `preference` orders moves with the same outcome.
    fn new(mv: Move, wdl: Wdl, preference: i32) -> Self {
        Self { mv, wdl, rank: ((wdl as i32 - Wdl::Draw as i32) << 16) + preference }
    }
}

impl Tablebase {
    /// Ranks the legal moves, by distance where those tables are there and else by outcome alone.
    pub fn rank_root_moves(&self, game: &Game) -> Option<RootRanking> {
        let position = game.position();
        if !self.covers(position) || !position.has_legal_move() {
            return None;
        }
        let distances = fathom::probe_root(position);
        let by_distance = distances.is_some();
        let mut moves: Vec<RankedMove> = match distances {
            Some(distances) => {
                distances.iter().map(|distance| self.rank_by_distance(game, distance)).collect()
            }
            None => position
                .legal_moves()
                .iter()
                .map(|&mv| self.rank_by_outcome(game, mv))
                .collect::<Option<_>>()?,
        };
        moves.sort_by_key(|ranked| -ranked.rank);
        Some(RootRanking { moves, by_distance })
    }

    fn rank_by_outcome(&self, game: &Game, mv: Move) -> Option<RankedMove> {
        let next = game.position().after(mv);
        let wdl = if self.is_drawn_on_arrival(game, &next) {
            Wdl::Draw
        } else {
            self.probe_ignoring_clock(&next)?.flipped()
        };
        Some(RankedMove::new(mv, wdl, 0))
    }

    fn rank_by_distance(&self, game: &Game, &Distance { mv, wdl, plies }: &Distance) -> RankedMove {
        let next = game.position().after(mv);
        if wdl == Wdl::Draw || self.is_drawn_on_arrival(game, &next) {
            return RankedMove::new(mv, Wdl::Draw, 0);
        }
        let resets_count = next.halfmove_clock() == 0 || next.is_checkmate();
        let count_at_reset =
            if resets_count { 0 } else { game.position().halfmove_clock().saturating_add(plies) };
        let wdl = self.by_policy(match wdl {
            Wdl::Win if count_at_reset > 100 => Wdl::CursedWin,
            Wdl::Loss if count_at_reset > 100 => Wdl::BlessedLoss,
            wdl => wdl,
        });
        // Among comfortable wins the search may pick the most natural. Otherwise only the shortest way is sure.
        let preference = match wdl {
            Wdl::Win if only_mate_resets(game.position()) => -(plies as i32),
            Wdl::Win if count_at_reset <= COMFORTABLE_PLIES && !has_repeated(game) => 0,
            Wdl::Win | Wdl::CursedWin => -(plies as i32),
            // Far from the fifty-move limit, the search finds a tougher defence than the longest distance.
            Wdl::Loss if count_at_reset.saturating_add(plies) < 100 => 0,
            _ => plies as i32,
        };
        RankedMove::new(mv, wdl, preference)
    }

    fn is_drawn_on_arrival(&self, game: &Game, next: &Position) -> bool {
        let earlier = reversible_history(game).iter().filter(|position| position.hash() == next.hash());
        earlier.count() >= 2
            || (self.policy.fifty_move_rule && next.halfmove_clock() >= 100 && !next.is_checkmate())
    }
}

/// In these endings the winner has nothing to take or give away, so the distance is that to mate.
fn only_mate_resets(position: &Position) -> bool {
    let count = |role| position.by_role(role).count();
    match position.occupied().count() {
        3 => count(Role::Pawn) == 0,
        4 => count(Role::Bishop) + count(Role::Knight) == 2,
        _ => false,
    }
}

/// The positions since the last capture or pawn move, the present one included.
fn reversible_history(game: &Game) -> &[Position] {
    let positions = game.positions();
    &positions
        [positions.len().saturating_sub((game.position().halfmove_clock() as usize).saturating_add(1))..]
}

fn has_repeated(game: &Game) -> bool {
    let mut seen = std::collections::HashSet::new();
    !reversible_history(game).iter().all(|position| seen.insert(position.hash()))
}

#[cfg(test)]
mod tests {
    use super::super::ProbePolicy;
    use super::*;
    use crate::notation::{fen, lan};

    /// Ranks the winning move `a1a2`, ten plies from a reset, after some moves.
    fn rank(clock: u32, history: &str, fifty_move_rule: bool) -> RankedMove {
        let mut game = Game::new(fen::parse(&format!("7k/8/8/8/8/8/4P3/R3K3 w - - {clock} 80")).unwrap());
        for text in history.split_whitespace() {
            game.play(lan::parse(game.position(), text).unwrap()).unwrap();
        }
        let tablebase =
            Tablebase { largest: 4, policy: ProbePolicy { fifty_move_rule, ..ProbePolicy::default() } };
        let mv = lan::parse(game.position(), "a1a2").unwrap();
        tablebase.rank_by_distance(&game, &Distance { mv, wdl: Wdl::Win, plies: 10 })
    }

    #[test]
    fn a_win_that_comes_too_late_is_cursed_only_under_the_rule() {
        assert_eq!(rank(90, "", true).wdl, Wdl::Win);
        assert_eq!(rank(91, "", true).wdl, Wdl::CursedWin);
        assert_eq!(rank(99, "", true).wdl, Wdl::Draw);
        assert_eq!(rank(99, "", false).wdl, Wdl::Win);
    }

    #[test]
    fn distance_counts_once_the_game_has_repeated() {
        let comfortable = rank(0, "", true).rank;
        assert_eq!(rank(0, "a1b1 h8g8 b1a1 g8h8", true).rank, comfortable - 10);
        assert_eq!(rank(0, "a1a2 h8g8 a2a1 g8h8 a1a2 h8h7 a2a1 h7h8", true).wdl, Wdl::Draw);
    }
}
