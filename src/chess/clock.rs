//! A player's clock. It only counts: the caller measures the time.

use std::num::NonZeroU32;
use std::time::Duration;

/// The time that a player is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    /// The time at the start, and again after each period.
    pub base: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves in a period; `None` when the base must last the game.
    pub moves_per_period: Option<NonZeroU32>,
}

impl TimeControl {
    /// A base for the whole game, and an increment for each move.
    pub const fn new(base: Duration, increment: Duration) -> Self {
        Self { base, increment, moves_per_period: None }
    }
}

/// A move took more time than was left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the flag fell, {} ms before the move", overrun.as_millis())]
pub struct FlagFell {
    /// How much more.
    pub overrun: Duration,
}

/// One side's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    control: TimeControl,
    remaining: Duration,
    moves_made: u32,
}

impl Clock {
    /// A clock at the start of a game.
    pub const fn new(control: TimeControl) -> Self {
        Self::resume(control, control.base, 0)
    }

    /// A clock as it stood after its side had made some moves.
    pub const fn resume(control: TimeControl, remaining: Duration, moves_made: u32) -> Self {
        Self { control, remaining, moves_made }
    }

    /// The time control.
    pub const fn control(&self) -> TimeControl {
        self.control
    }

    /// The time left before the next move.
    pub const fn remaining(&self) -> Duration {
        self.remaining
    }

    /// The moves left in this period, the next one included.
    pub fn moves_to_go(&self) -> Option<u32> {
        self.control.moves_per_period.map(|period| period.get() - self.moves_made % period)
    }

    /// Charges a move. The increment and the next period come only after the flag is tested, so they
    /// cannot save a move that was late; an overrun within `margin` is forgiven, and leaves zero.
    ///
    /// # Errors
    /// When the flag fell. The clock then shows zero.
    pub fn spend(&mut self, elapsed: Duration, margin: Duration) -> Result<(), FlagFell> {
        let overrun = elapsed.saturating_sub(self.remaining);
        self.remaining = self.remaining.saturating_sub(elapsed);
        if overrun > margin {
            return Err(FlagFell { overrun });
        }
        self.remaining = self.remaining.saturating_add(self.control.increment);
        if self.moves_to_go() == Some(1) {
            self.remaining = self.remaining.saturating_add(self.control.base);
        }
        self.moves_made = self.moves_made.saturating_add(1);
        Ok(())
    }
}
