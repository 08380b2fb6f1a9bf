//! A player of some skill. Each move comes from one of three sources, drawn by its share.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::model::Model;
use super::policy::Policy;
use super::skill::Skill;
use super::turn::Turn;
use crate::search::SearchResult;

enum Source {
    /// What people of the rating have played in this very position.
    Openings(Policy),
    /// What the model expects of them.
    Model,
    /// The plain search.
    Search,
}

/// Draws a move from [`policy`], and works out only the source that it comes from.
pub fn play(mut turn: Turn, skill: Skill, rng: &mut impl Rng) -> SearchResult {
    let skill = skill.facing(turn.game.position());
    let sources = sources(&turn, skill);
    let mv = match sources.choose_weighted(rng, |&(share, _)| share) {
        Ok((_, Source::Openings(policy))) => policy.draw(rng),
        Ok((_, Source::Model)) => modelled(&mut turn, skill).draw(rng),
        Ok((_, Source::Search)) | Err(_) => return turn.search_plainly(skill.nodes as u64),
    };
    turn.announce(mv)
}

/// How likely [`play`] is to choose each move.
pub fn policy(mut turn: Turn, skill: Skill) -> Policy {
    let skill = skill.facing(turn.game.position());
    let parts = sources(&turn, skill).into_iter().map(|(share, source)| {
        // In play, no source sees what another has searched.
        turn.searcher.clear();
        let policy = match source {
            Source::Openings(policy) => policy,
            Source::Model => modelled(&mut turn, skill),
            Source::Search => searched(&mut turn, skill.nodes as u64),
        };
        (share, policy)
    });
    let parts: Vec<_> = parts.collect();
    Policy::mix(&turn.moves, &parts)
}

/// All on the best move that the plain search finds.
pub fn searched(turn: &mut Turn, nodes: u64) -> Policy {
    let best = turn.search_plainly(nodes).best;
    Policy::from_weights(turn.moves.iter().map(|&mv| (mv, f64::from(Some(mv) == best))))
}

/// Those with a share above zero.
fn sources(turn: &Turn, skill: Skill) -> Vec<(f64, Source)> {
    let (known, played) = Model::embedded().openings.played(turn.game.position(), &turn.moves, skill.rating);
    let shares = [
        (known, Source::Openings(played)),
        ((1.0 - known) * (1.0 - skill.search_share), Source::Model),
        ((1.0 - known) * skill.search_share, Source::Search),
    ];
    shares.into_iter().filter(|&(share, _)| share > 0.0).collect()
}

fn modelled(turn: &mut Turn, skill: Skill) -> Policy {
    if turn.moves.len() < 2 {
        return Policy::from_weights(turn.moves.iter().map(|&mv| (mv, 1.0)));
    }
    let guesses = Model::embedded().predict(turn, skill.rating);
    Policy::from_weights(guesses.iter().map(|guess| (guess.mv, libm::exp(skill.log_weight(guess)))))
}
