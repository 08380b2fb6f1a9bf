//! How Pip picks a move. It plays natural moves and looks one capture ahead, when it remembers to,
//! and leaves pieces for the player to find.

use rand::{Rng, RngExt};

use crate::chess::{Color, Game, Move, Position, Role, Square};
use crate::motifs::material::{best_grab, exchange, is_loose, lead, points, role_at};

/// How often Pip sees what it can win.
const SEES_GAINS: f64 = 0.6;
/// How often it sees what it can lose.
const SEES_DANGERS: f64 = 0.35;
/// In pawns. With such a lead it sees both half as often.
const COMFORTABLE_LEAD: i32 = 3;
/// How often it leaves a piece loose on purpose, while the player is behind schedule.
const GIVES: f64 = 0.6;
/// The player's lead is to grow by a pawn in so many moves, until it is `AMPLE_LEAD`.
const MOVES_A_PAWN: u32 = 2;
const AMPLE_LEAD: u32 = 14;

// Parts of a move's appeal.
const PAWN_OF_MATERIAL: i32 = 20;
const WHIM: i32 = 10;
/// Ending by accident would take a win from the player, or cut short a game that they could learn from.
const ENDING: i32 = -1000;

/// `None` when there is no legal move.
pub fn choose(game: &Game, rng: &mut impl Rng) -> Option<Move> {
    let position = game.position();
    let lead = lead(position, position.side_to_move());
    // It does not snatch a game from someone who has outplayed it.
    if let Some(mate) = mate_in_one(position).filter(|_| lead > -COMFORTABLE_LEAD) {
        return Some(mate);
    }
    let ease = if lead >= COMFORTABLE_LEAD { 0.5 } else { 1.0 };
    let [sees_gains, sees_dangers] = [SEES_GAINS, SEES_DANGERS].map(|chance| rng.random_bool(chance * ease));
    let schedule = (position.fullmove_number() / MOVES_A_PAWN).min(AMPLE_LEAD) as i32;
    let gives = schedule >= COMFORTABLE_LEAD && -lead < schedule && rng.random_bool(GIVES);
    let mut game = game.clone();
    position.legal_moves().into_iter().max_by_key(|&mv| {
        // A move that hands a big piece to a small one is never quite overlooked: Pip errs, but not absurdly.
        let on_its_square = exchange(position, mv);
        let gain = if sees_gains { on_its_square.max(0) } else { 0 };
        let loss = if gives && leaves_a_gift(&position.after(mv)) {
            // A gift appeals as much as a pawn won.
            -1
        } else if sees_dangers {
            danger(position, mv)
        } else {
            (-on_its_square - 3).max(0)
        };
        let ending = if ends(&mut game, mv) { ENDING } else { 0 };
        (gain - loss) * PAWN_OF_MATERIAL + style(position, mv) + ending + rng.random_range(0..WHIM)
    })
}

pub(super) fn mate_in_one(position: &Position) -> Option<Move> {
    position.legal_moves().into_iter().find(|&mv| position.after(mv).is_checkmate())
}

/// The material that a move lets the other side win, beyond what it takes itself.
pub(super) fn danger(position: &Position, mv: Move) -> i32 {
    let taken = position.captured_role(mv).map_or(0, points);
    best_grab(&position.after(mv)).map_or(0, |(_, gain)| (gain - taken).max(0))
}

/// Whether the best capture is of an undefended knight, bishop or rook.
fn leaves_a_gift(after: &Position) -> bool {
    best_grab(after).is_some_and(|(mv, gain)| (3..=5).contains(&gain) && is_loose(after, mv.to()))
}

fn ends(game: &mut Game, mv: Move) -> bool {
    game.play(mv).is_ok() && {
        let is_over = game.outcome().is_some();
        game.undo();
        is_over
    }
}

/// A liking for what a beginner should see played: central pawns, pieces brought out, castling.
fn style(position: &Position, mv: Move) -> i32 {
    let (from, to) = (mv.from(), mv.destination());
    let inward = centrality(to) - centrality(from);
    let is_opening = position.fullmove_number() <= 10;
    match role_at(position, from) {
        _ if mv.is_castling() => 9,
        Some(Role::Pawn) if is_opening => 3 * centrality(to) - 1,
        Some(Role::Pawn) => 3,
        Some(Role::Knight | Role::Bishop) if is_at_home(position.side_to_move(), from) => 3 + 2 * inward,
        Some(Role::King) if position.occupied().count() > 12 => -6,
        Some(Role::Queen | Role::Rook) if is_opening => -2,
        _ => inward,
    }
}

/// From 0 at the edge to 3 in the centre.
fn centrality(square: Square) -> i32 {
    let depth = |index: usize| index.min(7 - index) as i32;
    depth(square.file().index()).min(depth(square.rank().index()))
}

fn is_at_home(color: Color, square: Square) -> bool {
    square.relative_to(color).rank().index() == 0
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;

    const MOVES: u32 = 40;
    /// A queen's worth.
    const FAR_AHEAD: i32 = 9;

    type Script = fn(&Position, &mut ChaCha8Rng) -> Option<Move>;

    /// Takes undefended pieces and keeps its own safe. It has no other idea: it sees no good trade, and no mate.
    fn careful(position: &Position, rng: &mut ChaCha8Rng) -> Option<Move> {
        position.legal_moves().into_iter().max_by_key(|&mv| {
            let taken = position.captured_role(mv).filter(|_| is_loose(position, mv.to())).map_or(0, points);
            (taken - best_grab(&position.after(mv)).map_or(0, |(_, gain)| gain), rng.random::<u32>())
        })
    }

    fn aimless(position: &Position, rng: &mut ChaCha8Rng) -> Option<Move> {
        position.legal_moves().into_iter().max_by_key(|_| rng.random::<u32>())
    }

    fn comes_out_far_ahead(script: Script, seed: u64) -> bool {
        let (mut game, mut rng) = (Game::default(), ChaCha8Rng::seed_from_u64(seed));
        let player = Color::ALL[seed as usize % 2];
        while game.outcome().is_none() && game.position().fullmove_number() <= MOVES {
            let is_players_turn = game.position().side_to_move() == player;
            let mv =
                if is_players_turn { script(game.position(), &mut rng) } else { choose(&game, &mut rng) };
            game.play(mv.unwrap()).unwrap();
        }
        let winner = game.outcome().and_then(|outcome| outcome.winner());
        winner.map_or(lead(game.position(), player) >= FAR_AHEAD, |winner| winner == player)
    }

    fn share_far_ahead(script: Script, games: u64) -> f64 {
        let share =
            (0..games).filter(|&seed| comes_out_far_ahead(script, seed)).count() as f64 / games as f64;
        println!("far ahead in {share} of {games} games");
        share
    }

    #[test]
    fn a_careful_player_comes_out_far_ahead_in_nine_games_of_ten() {
        assert!(share_far_ahead(careful, 200) >= 0.9);
    }

    #[test]
    fn an_aimless_player_does_not() {
        assert!(share_far_ahead(aimless, 40) <= 0.1);
    }
}
