//! Counts the results in PGN files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use indicatif::ProgressBar;
use serde::Serialize;

use crate::cli::input::{self, Complaints};
use crate::notation::pgn::{GameResult, PgnError, Reader, Tags};
use crate::rating::Results;

/// The results of all the files.
#[derive(Default)]
pub struct Games {
    /// The players, in the order of their first games.
    pub names: Vec<String>,
    pub results: Results,
    pub left_out: LeftOut,
    numbers: HashMap<String, usize>,
}

/// The games that are not rated, by cause.
#[derive(Default, Serialize)]
pub struct LeftOut {
    pub unreadable: u64,
    unfinished: u64,
    unnamed: u64,
    same_name: u64,
}

impl LeftOut {
    pub fn note(&self) -> Option<String> {
        let causes = [
            (self.unreadable, "unreadable"),
            (self.unfinished, "with no result"),
            (self.unnamed, "with no White or Black tag"),
            (self.same_name, "with one name on both sides"),
        ];
        let causes = causes.iter().filter(|(count, _)| *count > 0);
        let causes: Vec<String> = causes.map(|(count, cause)| format!("{count} {cause}")).collect();
        (!causes.is_empty()).then(|| format!("Games left out: {}.", causes.join(", ")))
    }
}

impl Games {
    pub fn read(files: &[PathBuf]) -> anyhow::Result<Self> {
        input::check_list(files)?;
        let progress = input::progress_over(files);
        let (mut games, mut complaints) = (Self::default(), Complaints::default());
        let outcome = files.iter().try_for_each(|file| games.read_file(file, &progress, &mut complaints));
        progress.finish_and_clear();
        outcome?;
        ensure!(
            !games.names.is_empty(),
            "there is no game to rate. {}",
            games.left_out.note().as_deref().unwrap_or("No game in PGN was found.")
        );
        Ok(games)
    }

    fn read_file(
        &mut self,
        file: &Path,
        progress: &ProgressBar,
        complaints: &mut Complaints,
    ) -> anyhow::Result<()> {
        let name = input::name(file);
        let mut reader = Reader::new(input::open(file, progress)?);
        while let Some(game) = reader.next_tags() {
            match game {
                Ok(tags) => self.count(&tags),
                Err(PgnError::Io(error)) => bail!("cannot read {name}: {error}"),
                Err(error) => {
                    self.left_out.unreadable += 1;
                    progress.suspend(|| complaints.add(format_args!("{name}: {error}")));
                }
            }
        }
        if reader.game_number() == 0 {
            progress.suspend(|| complaints.add(format_args!("{name} holds no games in PGN")));
        }
        Ok(())
    }

    fn count(&mut self, tags: &Tags) {
        let name = |side| tags.get(side).map(str::trim).filter(|name| !matches!(*name, "" | "?"));
        let winner = match tags.result() {
            GameResult::Win(winner) => Some(winner),
            GameResult::Draw => None,
            GameResult::Unknown => return self.left_out.unfinished += 1,
        };
        match (name("White"), name("Black")) {
            (Some(white), Some(black)) if white == black => self.left_out.same_name += 1,
            (Some(white), Some(black)) => {
                let players = [white, black].map(|name| self.number(name));
                self.results.add(players, winner);
            }
            _ => self.left_out.unnamed += 1,
        }
    }

    fn number(&mut self, name: &str) -> usize {
        self.numbers.get(name).copied().unwrap_or_else(|| {
            self.numbers.insert(name.into(), self.names.len());
            self.names.push(name.into());
            self.names.len() - 1
        })
    }
}
