//! A search of checks, captures and threats that counts only material and mate.
//!
//! It is far quicker than the engine's and often wrong, so it serves to choose what the engine looks at.

use crate::chess::{Bitboard, Move, MoveList, Position, Role, attacks, movegen};
use crate::motifs::material::{exchange, is_loose, points, points_at};

/// A line may hold forcing moves that cost this much in all. Sound captures and answers to a check are free.
const REACH: i32 = 4;
const CHECK_COST: i32 = 1;
const SACRIFICE_COST: i32 = 2;
const THREAT_COST: i32 = 3;
/// A wild position is given up after so many, which also bounds the recursion.
const MOST_NODES: u32 = 1500;

/// Whether the side to move wins `points` by one plain capture.
pub fn grabs(position: &Position, points: i32) -> bool {
    let is_enough = |mv| gain(position, mv) >= points && exchange(position, mv) >= points;
    position.legal_moves().into_iter().any(|mv| mv.is_noisy() && is_enough(mv))
}

/// The move with which the side to move forces mate or wins `points`, if there is just one.
pub fn only_winning_move(position: &Position, points: i32) -> Option<Move> {
    let mut search = Search { nodes: 0 };
    let found = search.winning_move(position, points, REACH, None)?;
    search.winning_move(position, points, REACH, Some(found)).is_none().then_some(found)
}

/// The points that a move takes or gains by promotion.
#[inline(always)]
pub fn gain(position: &Position, mv: Move) -> i32 {
    position.captured_role(mv).map_or(0, points) + mv.promotion().map_or(0, |role| points(role) - 1)
}

/// In its steps, `wanted` is the points that the attacker has yet to win.
struct Search {
    nodes: u32,
}

impl Search {
    /// Any but the move `excluded`.
    fn winning_move(
        &mut self,
        position: &Position,
        wanted: i32,
        reach: i32,
        excluded: Option<Move>,
    ) -> Option<Move> {
        let (checks, in_check) = (Checks::of(position), position.in_check());
        let (mut noisy, mut quiet) = (MoveList::new(), MoveList::new());
        position.generate::<{ movegen::ALL }>(|mv| {
            if mv.is_noisy() {
                let is_affordable = reach >= SACRIFICE_COST || in_check || gain(position, mv) >= wanted;
                if is_affordable || mv.promotion().is_some() || checks.may_include(position, mv) {
                    noisy.push(mv);
                }
            } else if in_check
                || checks.may_include(position, mv)
                || reach >= THREAT_COST && looks_threatening(position, mv)
            {
                quiet.push(mv);
            }
        });
        noisy
            .iter()
            .chain(&quiet)
            .copied()
            .find(|&mv| Some(mv) != excluded && self.wins(position, mv, wanted, reach))
    }

    fn wins(&mut self, position: &Position, mv: Move, wanted: i32, reach: i32) -> bool {
        let (after, wanted) = (position.after(mv), wanted - gain(position, mv));
        let cost = match mv.is_noisy() {
            is_noisy if position.in_check() && (is_noisy || wanted <= 0) => 0,
            true if wanted <= 0 && position.see_at_least(mv, 0) => 0,
            _ if after.in_check() || position.in_check() => CHECK_COST,
            true => SACRIFICE_COST,
            false => THREAT_COST,
        };
        if cost > reach { after.is_checkmate() } else { self.is_lost(&after, wanted, reach - cost) }
    }

    /// Whether the defender, who is to move, has no way out.
    fn is_lost(&mut self, position: &Position, wanted: i32, reach: i32) -> bool {
        self.nodes += 1;
        if self.nodes > MOST_NODES {
            return false;
        }
        let mut threatened = None;
        if wanted > 0
            && let Some(idle) = position.after_pass()
        {
            let Some(threat) = self.winning_move(&idle, wanted, 0, None) else { return false };
            threatened = Some(threat.to());
        }
        let mut replies = position.legal_moves();
        if replies.is_empty() {
            return position.in_check();
        }
        if wanted <= 0 && !position.in_check() {
            replies.retain(|mv| mv.is_noisy());
        }
        // The likeliest ways out go first: to take, and to move what is threatened.
        let promise = |mv: Move| 2 * gain(position, mv) + 3 * i32::from(threatened == Some(mv.from()));
        while let Some(index) = (0..replies.len()).max_by_key(|&index| promise(replies[index])) {
            let reply = replies.swap_remove(index);
            let (after, wanted) = (position.after(reply), wanted + gain(position, reply));
            if (wanted > 0 || after.in_check()) && self.winning_move(&after, wanted, reach, None).is_none() {
                return false;
            }
        }
        true
    }
}

/// Tells the moves that may give check from the rest, sooner than by playing them.
struct Checks {
    /// For each role, the squares from which it would attack the king.
    posts: [Bitboard; 6],
    /// The pieces that stand between the king and a slider of their own side.
    screens: Bitboard,
}

impl Checks {
    fn of(position: &Position) -> Self {
        let (us, occupied) = (position.side_to_move(), position.occupied());
        let king = position.king(!us);
        let [bishop, rook] = [attacks::bishop(king, occupied), attacks::rook(king, occupied)];
        let sliders = |role| position.pieces(us, role) | position.pieces(us, Role::Queen);
        let aiming = attacks::bishop_rays(king) & sliders(Role::Bishop)
            | attacks::rook_rays(king) & sliders(Role::Rook);
        let between = aiming.into_iter().map(|slider| attacks::between(slider, king) & occupied);
        Self {
            posts: [
                attacks::pawn(!us, king),
                attacks::knight(king),
                bishop,
                rook,
                bishop | rook,
                Bitboard::EMPTY,
            ],
            screens: between
                .filter(|pieces| !pieces.has_several())
                .fold(Bitboard::EMPTY, |all, one| all | one),
        }
    }

    #[inline(always)]
    fn may_include(&self, position: &Position, mv: Move) -> bool {
        self.screens.contains(mv.from())
            || position
                .piece_at(mv.from())
                .is_some_and(|piece| self.posts[piece.role().index()].contains(mv.to()))
    }
}

/// Whether a quiet move safely aims at a prize, at the squares round the king, or at promotion.
fn looks_threatening(position: &Position, mv: Move) -> bool {
    let us = position.side_to_move();
    let nears_promotion =
        position.by_role(Role::Pawn).contains(mv.from()) && mv.to().relative_to(us).rank().index() == 6;
    let nears_king = (aim_of(position, mv) & attacks::king(position.king(!us))).any();
    (nears_promotion || nears_king || prize_aimed_at(position, mv) > 0) && position.see_at_least(mv, 0)
}

/// The points of the best piece that a quiet move attacks, of those that are loose or worth more than the mover.
pub fn prize_aimed_at(position: &Position, mv: Move) -> i32 {
    let officers = position.by_color(!position.side_to_move())
        & !(position.by_role(Role::Pawn) | position.by_role(Role::King));
    let worth = |square| points_at(position, square);
    let targets = (aim_of(position, mv) & officers).into_iter();
    targets
        .filter(|&target| worth(target) > worth(mv.from()) || is_loose(position, target))
        .map(worth)
        .max()
        .unwrap_or(0)
}

/// The squares that the piece will attack.
#[inline(always)]
fn aim_of(position: &Position, mv: Move) -> Bitboard {
    let aim = |piece| attacks::piece(piece, mv.destination(), position.occupied());
    position.piece_at(mv.from()).map_or(Bitboard::EMPTY, aim)
}
