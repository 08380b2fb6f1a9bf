//! The server of `tabiya play`, through its sockets and its files. tests/browser tests the page.

#![cfg(feature = "play")]

mod analysis;
mod client;
mod command;
mod computer;
mod friends;
mod imports;
mod learn;
mod ledger;
mod migration;
mod players;
mod safety;
mod storage;
