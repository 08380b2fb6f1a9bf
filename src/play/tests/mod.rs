//! The hub and all its features, on a clock that the test turns. Nothing here sleeps.

mod absence;
mod clocks;
mod full_disk;
mod limits;
mod puzzles;
mod queues;
mod rated;
mod rig;
mod simulation;
mod sparring;
mod types;
