//! Weakened play and opening books.

mod book;
mod levels;
#[path = "../common/peers.rs"]
mod oracle;
mod people;
mod real_book;
#[path = "../common/support.rs"]
mod support;
