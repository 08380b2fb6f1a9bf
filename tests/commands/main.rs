//! `tabiya analyse`, `motifs`, `openings`, `puzzles`, `rate` and `suite`, through the real binary.

mod analyse;
mod naming;
mod puzzles;
mod rate;
mod rating_model;
mod run;
mod suite;
#[path = "../common/support.rs"]
mod support;

use run::{Outcome, saved, tabiya};
use serde_json::Value;

/// One field of each object in a list.
fn column(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|object| object[field].clone()).collect()
}
