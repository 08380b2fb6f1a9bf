//! What a network that learnt from static scores does not know: how to drive a bare king into mate, and
//! which leads in material are worth nothing.

use crate::chess::{Bitboard, Color, File, Position, Rank, Role, Square, attacks};

/// Above anything that the network says of a position with so few pieces.
const WON: i32 = 6000;

/// The side that has only its king, if one has.
#[inline(always)]
pub fn bare_king(position: &Position) -> Option<Color> {
    Color::ALL.into_iter().find(|&color| !position.by_color(color).has_several())
}

/// The value for the side to move, where one king is bare and the result is known.
#[inline(always)]
pub(super) fn known_value(position: &Position) -> Option<i32> {
    let weak = bare_king(position)?;
    let value = against_bare_king(position, !weak)?;
    Some(if position.side_to_move() == weak { -value } else { value })
}

fn against_bare_king(position: &Position, strong: Color) -> Option<i32> {
    // The search finds a stalemate only one ply later, and quiescence never does.
    if position.side_to_move() != strong && !position.has_legal_move() {
        return Some(0);
    }
    let (bishops, knights) = (position.by_role(Role::Bishop), position.by_role(Role::Knight));
    let has_major = (position.by_role(Role::Rook) | position.by_role(Role::Queen)).any();
    let has_pair = (bishops & Bitboard::DARK).any() && (bishops & !Bitboard::DARK).any();
    let (hunter, hunted) = (position.king(strong), position.king(!strong));
    let cornering = if has_major || has_pair || knights.count() > 2 {
        30 * distance_from_centre(hunted)
    } else if bishops.any() && knights.any() {
        120 * nearness_to_corner(hunted, (bishops & Bitboard::DARK).any())
    } else {
        return (position.by_role(Role::Pawn).is_empty() || rook_pawns_are_held(position, strong))
            .then_some(0);
    };
    let material: i32 =
        Role::ALL.iter().map(|&role| role.value() * position.by_role(role).count() as i32).sum();
    Some(WON + material / 2 + cornering - 25 * hunter.distance(hunted) as i32)
}

/// From 0 on the four middle squares to 6 in a corner.
fn distance_from_centre(square: Square) -> i32 {
    let outwards = |line: usize| (line.max(7 - line) - 4) as i32;
    outwards(square.file().index()) + outwards(square.rank().index())
}

/// From 0 on the long diagonal of the other colour to 7 in a corner of this one, where a bishop can mate.
fn nearness_to_corner(square: Square, dark: bool) -> i32 {
    let file = if dark { square.file().index() } else { 7 - square.file().index() };
    (file + square.rank().index()).abs_diff(7) as i32
}

/// Whether all pawns are on one edge, with the bare king at their corner and no piece to drive it out.
fn rook_pawns_are_held(position: &Position, strong: Color) -> bool {
    [File::A, File::H].into_iter().any(|file| {
        let corner = Square::new(file, Rank::Eighth.relative_to(strong));
        let corner_colour = if Bitboard::DARK.contains(corner) { Bitboard::DARK } else { !Bitboard::DARK };
        (position.by_role(Role::Pawn) & !file.bitboard()).is_empty()
            && (position.by_role(Role::Knight) | position.by_role(Role::Bishop) & corner_colour).is_empty()
            && position.king(!strong).distance(corner) <= 1
    })
}

/// Shrinks the lead of a side that has no pawn, and one minor piece at most or a queen outside a fortress.
#[inline(always)]
pub(super) fn damp_unwinnable(position: &Position, value: i32) -> i32 {
    let leader = if value > 0 { position.side_to_move() } else { !position.side_to_move() };
    let army = position.by_color(leader) & !position.by_role(Role::King);
    let minors = position.by_role(Role::Knight) | position.by_role(Role::Bishop);
    let is_unwinnable = !army.has_several()
        && ((army & !minors).is_empty()
            || (army & position.by_role(Role::Queen)).any() && holds_rook_fortress(position, !leader));
    if is_unwinnable { value / 16 } else { value }
}

/// The textbook draw against a queen: a pawn at home guards a rook, which keeps the enemy king off the third rank,
/// and the king stands by the pawn. A rook's pawn leaves the rook too few safe squares.
fn holds_rook_fortress(position: &Position, defender: Color) -> bool {
    let rank_of = |color| position.king(color).rank().relative_to(defender);
    let pawns = position.pieces(defender, Role::Pawn)
        & Rank::Second.relative_to(defender).bitboard()
        & !(File::A.bitboard() | File::H.bitboard())
        & attacks::king(position.king(defender));
    (attacks::pawns(defender, pawns) & position.pieces(defender, Role::Rook)).any()
        && rank_of(defender) <= Rank::Second
        && rank_of(!defender) >= Rank::Fourth
}
