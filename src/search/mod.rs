//! The search: iterative deepening over a selective alpha-beta, on any number of threads.
//!
//! Read from the outside in: `searcher` starts the threads, `deepening` runs the iterations, and `node`
//! is the page of steps that searches one position. The steps themselves are in `pruning`, `selection`
//! and `learning`, and their margins and weights are in `tunables`. Comments give each step its usual name.

pub mod bench;
mod clock;
mod correction;
mod deepening;
mod history;
mod learning;
mod limits;
mod mate;
mod node;
mod picker;
mod pool;
mod proof_numbers;
mod pruning;
mod quiescence;
mod repetition;
mod report;
mod resources;
mod root;
mod searcher;
mod selection;
mod table;
pub mod tablebase;
mod task;
mod thread;
mod threats;
pub mod tunables;
mod value;
mod wdl;

pub use limits::{ClockLimit, Control, Limits, Noise, Settings};
pub use report::{Bound, Report, Score, SearchResult};
pub(crate) use resources::check_room_for_threads;
pub use resources::{ResourceError, STACK_SIZE};
pub use searcher::{DEFAULT_HASH_MB, MAX_HASH_MB, MAX_THREADS, Searcher};
pub use value::MAX_DEPTH;
pub use wdl::Wdl;
