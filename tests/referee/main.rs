//! The referee, run as users run it, against scripted engines.

mod adjudication;
mod books;
mod check;
mod clocks;
mod command_line;
mod dead_positions;
mod failures;
mod reports;
mod resuming;
mod rulings;
mod statistics;
mod support;

// A program of its own, which `support` compiles. As a module it is also formatted and linted.
#[allow(dead_code)]
mod fake_engine;
