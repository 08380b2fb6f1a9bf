//! Picks who plays the games and who labels them.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use rand::rngs::SmallRng;
use tabiya::unstable::chess::Position;
use tabiya::unstable::eval::Network;

use super::Options;
use super::player::Judge;
use super::searched::SearchedGames;
use super::student::student;
use super::taught::TaughtGames;
use crate::data::record::{Label, Record};
use crate::files::cannot_read;
use crate::teacher::{Labeller, Teacher};

/// Plays one game from a position and appends its records.
pub type PlayGame<'a> = Box<dyn FnMut(Position, &mut SmallRng, &mut Vec<Record>) + 'a>;

/// What threads share to play and label games.
pub enum Source {
    Taught { teacher: Box<Teacher>, student: Option<Arc<Network>>, branches: usize },
    Searched { network: Arc<Network>, nodes: u64 },
}

impl Source {
    pub fn load(options: &Options) -> Result<Self> {
        let read = |path: &Path| anyhow::Ok(Arc::new(Network::from_bytes(&std::fs::read(path)?)?));
        let network =
            options.network.as_ref().map(|path| read(path).with_context(|| cannot_read(path))).transpose()?;
        Ok(match options.label {
            Label::Teacher => {
                let path = options.teacher.as_ref().context("give --teacher FILE, or --label search")?;
                Self::Taught {
                    teacher: Teacher::load(path)?.into(),
                    student: network,
                    branches: options.branches.into(),
                }
            }
            Label::Search => {
                Self::Searched { network: network.unwrap_or_else(Network::embedded), nodes: options.nodes }
            }
        })
    }

    pub fn for_one_thread(&self) -> Result<PlayGame<'_>> {
        Ok(match self {
            Self::Taught { teacher, student: Some(network), branches } => {
                taught(teacher, student(network), *branches)
            }
            Self::Taught { teacher, student: None, branches } => {
                taught(teacher, Labeller::new(teacher), *branches)
            }
            Self::Searched { network, nodes } => {
                let mut games = SearchedGames::new(network, *nodes)?;
                Box::new(move |start, _, records| games.play(start, records))
            }
        })
    }
}

fn taught<'a>(teacher: &'a Teacher, judge: impl Judge + 'a, branches: usize) -> PlayGame<'a> {
    let mut games = TaughtGames { labeller: Labeller::new(teacher), judge, branches };
    Box::new(move |start, rng, records| games.play(start, rng, records))
}
