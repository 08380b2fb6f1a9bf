//! What makes a puzzle hard for a person, as numbers: how natural each move is, and what else tempts.

use crate::chess::{Color, Game, Move, Position, Role, Square, attacks};
use crate::motifs::material::{
    attackers, best_grab, exchange, is_loose, lead, points, points_at, reach, role_at,
};
use crate::puzzles::theme::{Theme, Themes};

/// The weights were fitted to the first themes, which are the motifs.
const MOTIFS: usize = 26;

/// One of the solver's moves, with the opponent's move before it.
struct Turn<'a> {
    position: &'a Position,
    last: Move,
    last_took: i32,
    mv: Move,
}

/// Those of the whole puzzle, of its first, second and last moves, and their means over all its moves.
pub fn features(line: &Game) -> Vec<f32> {
    let (positions, moves) = (line.positions(), line.moves());
    let turn = |ply: usize| {
        let (last, mv) = (moves[ply - 1], moves[ply]);
        let last_took = positions[ply - 1].captured_role(last).map_or(0, points);
        of_turn(&Turn { position: &positions[ply], last, last_took, mv })
    };
    let turns: Vec<Vec<f32>> = (1..moves.len()).step_by(2).map(turn).collect();
    let width = turns[0].len();
    let mean = |index: usize| turns.iter().map(|turn| turn[index]).sum::<f32>() / turns.len() as f32;

    let mut all = of_whole(line);
    all.extend(&turns[0]);
    all.extend(turns.get(1).unwrap_or(&vec![0.0; width]));
    all.extend(&turns[turns.len() - 1]);
    all.extend((0..width).map(mean));
    all
}

fn of_whole(line: &Game) -> Vec<f32> {
    let (start, end, solution) = (&line.positions()[1], line.position(), &line.moves()[1..]);
    let (us, turns, themes) = (start.side_to_move(), solution.len() / 2 + 1, Themes::of(line));
    let follows_on = solution.windows(3).step_by(2).filter(|moves| moves[2].from() == moves[0].to()).count();
    let takes_back = solution.windows(2).step_by(2).filter(|moves| moves[1].to() == moves[0].to()).count();
    let least_lead = line.positions()[1..].iter().map(|position| lead(position, us)).min().unwrap_or(0);
    let amounts = [
        turns as i32,
        follows_on as i32,
        takes_back as i32,
        lead(start, us),
        lead(end, us),
        lead(end, us) - lead(start, us),
        least_lead - lead(start, us),
        start.occupied().count() as i32,
    ];
    let army = |side| Role::ALL[..5].iter().map(move |&role| start.pieces(side, role).count() as f32);
    let only_pawns = start.occupied() == start.by_role(Role::Pawn) | start.by_role(Role::King);
    let facts = (1..=4).map(|count| turns == count).chain([only_pawns]);
    let facts = facts.chain(Theme::all().take(MOTIFS).map(|motif| themes.contains(motif)));
    amounts.map(squashed).into_iter().chain(army(us)).chain(army(!us)).chain(facts.map(f32::from)).collect()
}

fn of_turn(turn: &Turn) -> Vec<f32> {
    let &Turn { position, last, last_took, mv } = turn;
    let (us, after, (from, to)) =
        (position.side_to_move(), position.after(mv), (mv.from(), mv.destination()));
    let king = position.king(!us);
    let others = Vec::from_iter(position.legal_moves().into_iter().filter(|&other| other != mv));
    let checks = Vec::from_iter(others.iter().filter(|&&other| position.after(other).in_check()));
    let gains = Vec::from_iter(
        others.iter().filter(|other| other.is_noisy()).map(|&other| exchange(position, other)),
    );
    let own_appeal = appeal(position, mv);
    let appeals = Vec::from_iter(others.iter().map(|&other| appeal(position, other) - own_appeal));
    let [idle, again] = [position, &after].map(Position::after_pass);
    let grab = |position: &Position| best_grab(position).map_or(0, |(_, gain)| gain);
    let rank = |square: Square| square.relative_to(us).rank().index() as i32;
    let targets = reach(&after, to) & after.by_color(!us) & !after.by_role(Role::Pawn);

    let amounts = [
        position.captured_role(mv).map_or(0, points),
        exchange(position, mv),
        last_took,
        from.distance(to) as i32,
        rank(to) - rank(from),
        rank(to),
        to.distance(king) as i32,
        to.distance(last.destination()) as i32,
        rank(king),
        others.len() as i32,
        checks.len() as i32,
        checks.iter().filter(|&&&check| exchange(position, check) >= 0).count() as i32,
        gains.len() as i32,
        gains.iter().copied().max().unwrap_or(0).max(0),
        own_appeal,
        appeals.iter().filter(|&&margin| margin >= 0).count() as i32,
        appeals.iter().copied().max().unwrap_or(0),
        after.legal_moves().len() as i32,
        grab(&after),
        idle.as_ref().map_or(0, grab),
        again.as_ref().map_or(0, grab),
        targets.count() as i32,
        attackers(&after, !us, to).count() as i32,
        attackers(&after, us, to).count() as i32,
        flights(position, !us),
        flights(&after, !us),
        (attacks::king(king) & position.by_color(!us)).count() as i32,
    ];
    let facts = [
        mv.is_capture(),
        mv.is_capture() && is_loose(position, mv.to()),
        mv.promotion().is_some(),
        to == last.destination(),
        from.file() != to.file() && from.rank() != to.rank(),
        position.in_check(),
        after.in_check(),
        after.is_checkmate(),
        !after.in_check() && !mv.is_noisy(),
        attackers(position, !us, from).any(),
        idle.as_ref().is_some_and(has_mate),
        again.as_ref().is_some_and(has_mate),
    ];
    let roles = Role::ALL.map(|role| role_at(position, from) == Some(role));
    amounts.map(squashed).into_iter().chain(facts.into_iter().chain(roles).map(f32::from)).collect()
}

/// How soon a player looks at a move: checks and captures first, and what loses material last.
fn appeal(position: &Position, mv: Move) -> i32 {
    let after = position.after(mv);
    let attacked = reach(&after, mv.destination()) & after.by_color(after.side_to_move());
    let mover = points_at(&after, mv.destination());
    let threats = attacked.into_iter().filter(|&target| points_at(&after, target) > mover).count() as i32;
    exchange(position, mv).max(-4) + 2 * i32::from(after.in_check()) + i32::from(mv.is_noisy()) + threats
}

/// The free squares beside a side's king that are not attacked.
fn flights(position: &Position, side: Color) -> i32 {
    let free = attacks::king(position.king(side)) & !position.by_color(side);
    free.into_iter().filter(|&square| attackers(position, !side, square).is_empty()).count() as i32
}

fn has_mate(position: &Position) -> bool {
    position.legal_moves().into_iter().any(|mv| position.after(mv).is_checkmate())
}

/// The step from one check to two matters more than that from nine to ten.
fn squashed(amount: i32) -> f32 {
    (amount.abs() as f32).sqrt().copysign(amount as f32)
}
