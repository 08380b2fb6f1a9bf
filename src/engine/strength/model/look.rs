//! The second stage's features: what searches of several depths say of the moves that stand out.

use super::glance::Glance;
use super::inputs::{Features, Inputs, squash};
use super::values::chances;
use crate::chess::{Move, Position};
use crate::engine::strength::turn::{Sight, Turn};
use crate::search::{Report, Score};

const DEPTH: usize = 5;
/// Finds a good move that the glance has missed.
const SCOUT: Sight = Sight { depth: DEPTH as u32 + 1, nodes: 4000, lines: 1 };
const MOST_NODES: u64 = 16_000;
const MOST_CANDIDATES: usize = 9;
/// The logarithm of the least probability, 2%, at which a move stands out.
const STANDS_OUT: f32 = -3.9;

/// A position after some thought.
pub struct Look {
    /// For the model's second stage.
    pub inputs: Inputs,
    /// The winning chances that each move gives up.
    pub(super) losses: Vec<f32>,
}

/// What the searches found for one move.
#[derive(Clone)]
struct Finding {
    /// By depth, from the glance's. Where a search did not reach, the last value stands.
    values: [i32; DEPTH + 1],
    line: Option<Report>,
}

impl Look {
    /// `impression` is the logarithm of each move's probability at a glance.
    pub(super) fn new(turn: &mut Turn, glance: Glance, impression: &[f32]) -> Self {
        let moves = turn.moves.clone();
        let scouted = turn.search(moves.clone(), SCOUT, &mut |_| {}).best;
        let rank = |index: usize| impression.iter().filter(|&&other| other > impression[index]).count();
        let stands_out =
            |index| rank(index) < 2 || rank(index) < MOST_CANDIDATES && impression[index] >= STANDS_OUT;
        let is_candidate = |&index: &usize| stands_out(index) || Some(moves[index]) == scouted;
        let candidates: Vec<Move> = (0..moves.len()).filter(is_candidate).map(|index| moves[index]).collect();

        let unsearched = |&value| Finding { values: [value; DEPTH + 1], line: None };
        let mut findings: Vec<Finding> = glance.values.iter().map(unsearched).collect();
        let sight = Sight { depth: DEPTH as u32, nodes: MOST_NODES, lines: candidates.len() };
        turn.search(candidates, sight, &mut |line| {
            if let Some(index) = moves.iter().position(|mv| line.depth > 0 && line.pv.first() == Some(mv)) {
                findings[index].values[(line.depth as usize).min(DEPTH)..].fill(line.value);
                findings[index].line = Some(line.clone());
            }
        });

        let searched = || findings.iter().filter(|finding| finding.line.is_some());
        let best: [i32; DEPTH + 1] = std::array::from_fn(|depth| {
            let at_a_glance = || glance.values.iter().copied().max().unwrap_or(0);
            searched().map(|finding| finding.values[depth]).max().unwrap_or_else(at_a_glance)
        });
        let loss = |finding: &Finding| {
            // A move that was not searched is no better than the best that was, and as far behind as it looked.
            let behind = if finding.line.is_some() { DEPTH } else { 0 };
            let standard = best[behind].max(best[DEPTH]);
            (chances(standard) - chances(finding.values[behind])).max(0.0)
        };
        let losses: Vec<f32> = findings.iter().map(loss).collect();

        let mut inputs = glance.inputs;
        inputs.position.sparse.clear();
        inputs.position.numbers([squash(best[DEPTH], 500), squash(best[DEPTH] - best[0], 200)]);
        for (index, (prior, features)) in inputs.moves.iter_mut().enumerate() {
            *prior = impression[index];
            features.sparse.clear();
            features.numbers([*prior / 4.0 + 1.0, 2.0 * libm::expf(*prior), 4.0 * losses[index]]);
            features.flags([Some(moves[index]) == scouted]);
            findings[index].describe(turn.game.position(), &best, features);
        }
        Self { inputs, losses }
    }
}

impl Finding {
    fn describe(&self, position: &Position, best: &[i32; DEPTH + 1], features: &mut Features) {
        // A move that was not searched has zeros here.
        let scale = if self.line.is_some() { 2.0 } else { 0.0 };
        let behind = |depth: usize, half| scale * (squash(best[depth] - self.values[depth], half) - 0.5);
        features.numbers::<DEPTH>(std::array::from_fn(|depth| behind(depth + 1, 150)));
        features.numbers([
            behind(DEPTH, 30),
            behind(DEPTH, 600),
            scale * squash(self.values[DEPTH] - self.values[0], 200),
            scale * squash(self.values[DEPTH] - self.values[2], 200),
        ]);

        let (score, pv) =
            self.line.as_ref().map_or((Score::Centipawns(0), &[][..]), |line| (line.score, &line.pv));
        let mut position = *position;
        let checks: [bool; 3] = std::array::from_fn(|ply| {
            pv.get(ply).is_some_and(|&mv| {
                position = position.after(mv);
                position.in_check()
            })
        });
        let takes = |ply: usize| pv.get(ply).is_some_and(|mv| mv.is_capture());
        features.flags([
            self.line.is_some(),
            matches!(score, Score::Mate(1..)),
            matches!(score, Score::Mate(..=0)),
            takes(1),
            takes(1) && pv[1].to() == pv[0].to(),
            checks[1],
            takes(2),
            checks[2],
            takes(3),
        ]);
    }
}
