//! The calls into Fathom, the C prober, whose state belongs to the whole process.

use std::ffi::CString;
use std::sync::PoisonError;

use crossbeam::sync::ShardedLock;
use fathom_syzygy_sys as sys;
use once_cell::sync::Lazy;

use super::root::Distance;
use super::{TablebaseError, Wdl};
use crate::chess::{Color, Position, Role};

/// Outcome probes share this lock. Loading and root probes, which are not thread-safe, hold it alone.
static ACCESS: Lazy<ShardedLock<()>> = Lazy::new(ShardedLock::default);

/// Fathom writes a result for each of at most 192 moves, and an end mark.
const MAX_RESULTS: usize = 193;

/// Replaces the loaded tables and gives the piece count of the largest. `folders` must have passed
/// [`super::folders::check`].
pub fn load(folders: &str) -> Result<u32, TablebaseError> {
    let path = CString::new(folders).map_err(|_| TablebaseError::NoTables(folders.to_owned()))?;
    let _alone = ACCESS.write().unwrap_or_else(PoisonError::into_inner);
    // SAFETY: no probe runs, and the path is a C string with no empty entry. `tb_free` is never
    // called, since it leaves dangling pointers for the next load. The read is volatile because
    // the bindings declare a variable that `tb_init` changes as immutable.
    unsafe {
        sys::tb_init(path.as_ptr().cast());
        Ok((&raw const sys::TB_LARGEST).read_volatile())
    }
}

/// The outcome with a fresh fifty-move count, for at most seven pieces and no castling rights.
pub fn probe_wdl(position: &Position) -> Option<Wdl> {
    let ([white, black, kings, queens, rooks, bishops, knights, pawns], en_passant, turn) =
        describe(position);
    let _shared = ACCESS.read().unwrap_or_else(PoisonError::into_inner);
    // SAFETY: the position is legal, and the lock keeps the tables mapped.
    let code = unsafe {
        sys::tb_probe_wdl(white, black, kings, queens, rooks, bishops, knights, pawns, 0, 0, en_passant, turn)
    };
    decode_wdl(code)
}

/// Every legal move with its distance to a capture or pawn move, under the same conditions.
pub fn probe_root(position: &Position) -> Option<Vec<Distance>> {
    let ([white, black, kings, queens, rooks, bishops, knights, pawns], en_passant, turn) =
        describe(position);
    let mut results = [sys::TB_RESULT_FAILED; MAX_RESULTS];
    let out = results.as_mut_ptr();
    let _alone = ACCESS.write().unwrap_or_else(PoisonError::into_inner);
    // SAFETY: the position is legal, no other probe runs, and `results` has room for every move.
    let best = unsafe {
        sys::tb_probe_root(
            white, black, kings, queens, rooks, bishops, knights, pawns, 0, 0, en_passant, turn, out,
        )
    };
    if best == sys::TB_RESULT_FAILED {
        return None;
    }
    let filled = results.into_iter().take_while(|&result| result != sys::TB_RESULT_FAILED);
    filled.map(|result| decode_move(position, result)).collect()
}

fn describe(position: &Position) -> ([u64; 8], u32, u8) {
    let [white, black] = [Color::White, Color::Black].map(|color| position.by_color(color).0);
    let [kings, queens, rooks, bishops, knights, pawns] =
        [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn]
            .map(|role| position.by_role(role).0);
    let en_passant = position.en_passant().map_or(0, |square| square as u32);
    let turn = u8::from(position.side_to_move() == Color::White);
    ([white, black, kings, queens, rooks, bishops, knights, pawns], en_passant, turn)
}

fn decode_wdl(code: u32) -> Option<Wdl> {
    [Wdl::Loss, Wdl::BlessedLoss, Wdl::Draw, Wdl::CursedWin, Wdl::Win].get(code as usize).copied()
}

/// The bindings' masks for promotion and en passant are swapped, so only their shifts are used.
fn decode_move(position: &Position, result: u32) -> Option<Distance> {
    let field = |shift: u32, bits: u32| (result >> shift) & ((1 << bits) - 1);
    let squares = (field(sys::TB_RESULT_FROM_SHIFT, 6), field(sys::TB_RESULT_TO_SHIFT, 6));
    let promotion = match field(sys::TB_RESULT_PROMOTES_SHIFT, 3) {
        sys::TB_PROMOTES_QUEEN => Some(Role::Queen),
        sys::TB_PROMOTES_ROOK => Some(Role::Rook),
        sys::TB_PROMOTES_BISHOP => Some(Role::Bishop),
        sys::TB_PROMOTES_KNIGHT => Some(Role::Knight),
        _ => None,
    };
    let moves = position.legal_moves();
    let &mv = moves
        .iter()
        .find(|mv| (mv.from() as u32, mv.to() as u32) == squares && mv.promotion() == promotion)?;
    let wdl = decode_wdl(field(sys::TB_RESULT_WDL_SHIFT, 4))?;
    Some(Distance { mv, wdl, plies: field(sys::TB_RESULT_DTZ_SHIFT, 12) })
}
