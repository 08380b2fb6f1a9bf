//! Draws puzzles from the collection: near a rating, and new to the player.

use std::path::Path;

use super::attempts;
use super::task::Task;
use crate::play::hub::Outcome;
use crate::play::model::{Code, PlayerId, Refusal};
use crate::play::store::Database;
use crate::puzzles::{Collection, Filter, Puzzle, Theme, shipped};

/// How far from the wanted rating to look. Each is tried when the one before had nothing new.
const REACHES: [u16; 5] = [40, 120, 300, 700, u16::MAX];
const DRAWS_FOR_EACH_REACH: usize = 4;

pub struct Supply(Collection);

impl Supply {
    pub fn new(data_dir: &Path) -> Self {
        Self(Collection::new(data_dir))
    }

    /// A player who has had all that were drawn gets the nearest of them again.
    pub fn near(
        &self,
        database: &Database,
        player: Option<PlayerId>,
        rating: u16,
        theme: Option<Theme>,
    ) -> Outcome<Task> {
        let mut repeat = None;
        for reach in REACHES {
            let filter =
                Filter { ratings: rating.saturating_sub(reach)..=rating.saturating_add(reach), theme };
            for _ in 0..DRAWS_FOR_EACH_REACH {
                let Some(puzzle) = self.draw(&filter)? else { break };
                if !attempts::has_seen(database, player, puzzle.id())? {
                    return Ok(puzzle.into());
                }
                repeat.get_or_insert(puzzle);
            }
        }
        Ok(repeat.ok_or_else(|| Code::NotFound.because("There is no puzzle of that theme."))?.into())
    }

    /// Those that have a puzzle.
    pub fn themes(&self) -> Vec<Theme> {
        let is_shipped = |theme| shipped::all().iter().any(|entry| entry.themes().contains(theme));
        let is_imported = |theme| matches!(self.draw(&Filter { ratings: 0..=u16::MAX, theme }), Ok(Some(_)));
        Theme::all().filter(|&theme| is_shipped(theme) || is_imported(Some(theme))).collect()
    }

    fn draw(&self, filter: &Filter) -> Result<Option<Puzzle>, Refusal> {
        let drawn = self.0.pick(filter, &mut rand::rng());
        drawn.map_err(|error| Code::Storage.because(format!("The imported puzzles cannot be read: {error}.")))
    }
}
