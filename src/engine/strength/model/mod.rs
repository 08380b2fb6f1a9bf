//! The model of how people choose a move. `tools/people/fit.py` fits it.
//!
//! It has two stages, as a person has. The [`glance`] judges every move by what can be seen at once. The
//! [`look`] searches the few that stand out, and corrects the glance by what it finds at each depth.

mod exchanges;
mod file;
pub mod glance;
pub mod inputs;
pub mod look;
mod net;
mod openings;
mod values;

use std::sync::LazyLock;

pub use file::ModelError;

use self::glance::Glance;
use self::inputs::Mover;
use self::look::Look;
use self::net::Net;
use self::openings::Openings;
use super::turn::Turn;
use crate::chess::Move;

/// The two stages, and the openings that people play.
pub struct Model {
    glance: Net,
    look: Net,
    pub(super) openings: Openings,
}

/// What the model says of a move.
pub(super) struct Guess {
    pub mv: Move,
    pub log_probability: f32,
    /// The winning chances, from 0 to 1, that it gives up by the deepest search that it had.
    pub loss: f32,
    /// The material that it wins on its square, in pawns.
    pub gain: i32,
}

impl Model {
    /// The one in the crate.
    pub fn embedded() -> &'static Self {
        static MODEL: LazyLock<Model> = LazyLock::new(|| {
            Model::from_bytes(include_bytes!("people.model")).expect("a test reads the embedded model")
        });
        &MODEL
    }

    /// Takes the glance, and then the searches that it suggests.
    pub fn look(&self, turn: &mut Turn, mover: Mover) -> Look {
        let glance = Glance::new(turn.searcher.network(), turn.game, &turn.moves, mover);
        let first_impression = self.glance.log_probabilities(&glance.inputs);
        Look::new(turn, glance, &first_impression)
    }

    pub(super) fn predict(&self, turn: &mut Turn, rating: f64) -> Vec<Guess> {
        let look = self.look(turn, Mover { rating: rating as f32, plays_bullet: false });
        let judged = self.look.log_probabilities(&look.inputs).into_iter().zip(look.losses);
        let guess = |(&mv, (log_probability, loss))| Guess {
            mv,
            log_probability,
            loss,
            gain: exchanges::exchange(turn.game.position(), mv),
        };
        turn.moves.iter().zip(judged).map(guess).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Game;
    use crate::search::{Control, Limits, Searcher, Settings};

    #[test]
    fn the_embedded_model_was_fitted_to_these_features() {
        let (model, searcher, game) = (Model::embedded(), Searcher::new(), Game::default());
        let (limits, control) = (Limits::default(), Control::new());
        let mut turn = Turn::new(&searcher, &game, &limits, &Settings::default(), &control);
        let mover = Mover { rating: 1500.0, plays_bullet: false };
        assert!(model.glance.fits(&Glance::new(searcher.network(), &game, &turn.moves, mover).inputs));
        assert!(model.look.fits(&model.look(&mut turn, mover).inputs));
    }
}
