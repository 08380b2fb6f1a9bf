//! A game in memory: its record, its running clock, and who is looking at it.

use std::time::{Duration, Instant};

use super::ClientId;
use super::thinking::Thinking;
use crate::chess::Color;
use crate::play::protocol::Onlooker;
use crate::play::record::GameRecord;

pub struct Viewer {
    pub client: ClientId,
    pub color: Color,
    /// How many frames of the game they have.
    pub frames: usize,
    /// The ply that they are reviewing.
    pub reviewing: Option<usize>,
}

pub struct Table {
    pub record: GameRecord,
    pub viewers: Vec<Viewer>,
    pub thinking: Thinking,
    /// How many of the moves are in the store.
    pub stored: usize,
    /// Whether the record differs from the store's.
    pub unsaved: bool,
    /// Its entry in the hub's alarms.
    pub alarm: Option<Instant>,
    /// The ply at which each side last offered a draw.
    pub offered_at: [Option<usize>; 2],
    running_since: Option<Instant>,
}

impl Table {
    pub fn new(record: GameRecord) -> Self {
        Self {
            stored: record.plies(),
            record,
            viewers: Vec::new(),
            thinking: Thinking::default(),
            unsaved: false,
            alarm: None,
            offered_at: [None; 2],
            running_since: None,
        }
    }

    pub fn is_present(&self, color: Color) -> bool {
        self.viewers.iter().any(|viewer| viewer.color == color)
    }

    /// Whether the table can leave memory.
    pub fn is_idle(&self) -> bool {
        self.viewers.is_empty() && self.running_since.is_none()
    }

    /// Between people the clock always runs. The computer waits for a player who has left.
    pub fn start_or_stop_clock(&mut self, now: Instant) {
        let is_attended = self.record.level.is_none() || !self.viewers.is_empty();
        if self.record.is_running() && self.record.pace.is_some() && is_attended {
            self.running_since.get_or_insert(now);
        } else {
            self.stop_clock(now);
        }
    }

    /// Moves the time that has run into the record.
    pub fn stop_clock(&mut self, now: Instant) {
        if let Some(since) = self.running_since.take() {
            self.record.turn_spent += now.saturating_duration_since(since);
            self.unsaved = true;
        }
    }

    pub fn time_left(&self, color: Color, now: Instant) -> Option<Duration> {
        let running = self.running_since.map_or(Duration::ZERO, |since| now.saturating_duration_since(since));
        let spent =
            if color == self.record.turn() { self.record.turn_spent + running } else { Duration::ZERO };
        Some(self.record.clock(color)?.remaining().saturating_sub(spent))
    }

    pub fn flag_falls_at(&self) -> Option<Instant> {
        let since = self.running_since?;
        Some(since + self.time_left(self.record.turn(), since)?)
    }

    pub fn onlooker(&self, viewer: &Viewer, now: Instant) -> Onlooker {
        let [white, black] = Color::ALL.map(|color| self.time_left(color, now));
        let mut others = self.viewers.iter().filter(|other| other.color != viewer.color);
        Onlooker {
            color: viewer.color,
            first: viewer.frames,
            online: Color::ALL.map(|color| self.is_present(color)),
            time_left: white.zip(black).map(Into::into),
            clock_runs: self.running_since.is_some(),
            friend_at: others.find_map(|other| other.reviewing),
        }
    }

    /// Has the frames from `first` on sent again.
    pub fn resend_from(&mut self, first: usize) {
        for viewer in &mut self.viewers {
            viewer.frames = viewer.frames.min(first);
        }
    }
}
