//! Stands in for Fathom under Microsoft's C compiler, which lacks the C11 atomics that it needs.

use super::root::Distance;
use super::{TablebaseError, Wdl};
use crate::chess::Position;

pub fn load(_: &str) -> Result<u32, TablebaseError> {
    Err(TablebaseError::Unsupported)
}

pub fn probe_wdl(_: &Position) -> Option<Wdl> {
    None
}

pub fn probe_root(_: &Position) -> Option<Vec<Distance>> {
    None
}
