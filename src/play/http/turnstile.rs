//! Spreads out a crowd's requests, which in one lump would stand in the hub's queue ahead of every move.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::play::model::Moment;

/// Several times what the hub needs for one.
const SPACING: Duration = Duration::from_micros(500);

#[derive(Default)]
pub struct Turnstile {
    free_at: Mutex<Moment>,
}

impl Turnstile {
    /// Takes the next turn, and says how long it is until then.
    pub fn take_turn(&self, now: Moment) -> Duration {
        let mut free_at = self.free_at.lock().unwrap_or_else(PoisonError::into_inner);
        let turn = now.max(*free_at);
        *free_at = turn + SPACING;
        turn - now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_crowd_waits() {
        let (turnstile, start) = (Turnstile::default(), Moment::default());
        let waits = [0, 0, 0, 1, 9].map(|ms| turnstile.take_turn(start + Duration::from_millis(ms)));
        assert_eq!(waits.map(|wait| wait.as_micros()), [0, 500, 1000, 500, 0]);
    }
}
