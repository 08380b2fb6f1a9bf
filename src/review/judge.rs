//! Weighs one move against the best.

use std::time::Duration;

use super::mark::may_earn_praise;
use super::{Evaluation, Mark, win_percent};
use crate::chess::{Color, Game, Move, Position};
use crate::search::{Control, Limits, Report, Score, Searcher, Settings};

/// The network's units in a pawn, on the scale of Stockfish's scores, which the curve of winning chances
/// was made for. The engine's own pawn grows as pieces leave the board, and would hide errors in endings.
const UNITS_PER_PAWN: f64 = 280.0;

/// The most that is spent on one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// A number of nodes. The result repeats exactly.
    Nodes(u64),
    /// A length of time.
    Time(Duration),
}

impl Effort {
    /// The nodes that make a 40-move game a matter of seconds.
    pub const DEFAULT_NODES: u64 = 150_000;

    /// Half of the effort, spent on `moves`, or on all moves if there are none.
    fn half(self, moves: Vec<Move>) -> Limits {
        let limits = Limits { search_moves: moves, ..Limits::default() };
        match self {
            Self::Nodes(nodes) => Limits { nodes: Some(nodes.div_ceil(2)), ..limits },
            Self::Time(time) => Limits { move_time: Some(time / 2), ..limits },
        }
    }

    /// The table is cleared for each move, so it should be no larger than the effort can fill.
    fn hash_megabytes(self) -> usize {
        let megabytes = match self {
            Self::Nodes(nodes) => u128::from(nodes / 100_000),
            Self::Time(time) => time.as_millis() / 50,
        };
        megabytes.clamp(1, 64) as usize
    }
}

impl Default for Effort {
    fn default() -> Self {
        Self::Nodes(Self::DEFAULT_NODES)
    }
}

/// What one move was worth. Scores are the mover's.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Judgement {
    /// The position before the move.
    pub position: Position,
    /// The move.
    pub played: Move,
    /// Its score.
    pub score: Score,
    /// The move, and best play after it.
    pub line: Vec<Move>,
    /// The score of the best move.
    pub best_score: Score,
    /// The best move, and best play after it. It is `line` if no move was better.
    pub best_line: Vec<Move>,
    /// The mark, if the move earns one.
    pub mark: Option<Mark>,
}

impl Judgement {
    /// Who made the move.
    pub fn mover(&self) -> Color {
        self.position.side_to_move()
    }

    /// The best move, which may be the one played.
    pub fn best(&self) -> Move {
        self.best_line.first().copied().unwrap_or(self.played)
    }

    /// Whether there was no other legal move.
    pub fn is_forced(&self) -> bool {
        self.position.legal_moves().len() == 1
    }

    /// Whether the move is marked as dubious or worse.
    pub fn is_error(&self) -> bool {
        self.mark.is_some_and(Mark::is_error)
    }

    /// The winning chances given away, from 0 to 100.
    pub fn loss(&self) -> f64 {
        (win_percent(self.best_score) - win_percent(self.score)).max(0.0)
    }

    /// How the game stands for White after the move.
    pub fn evaluation(&self) -> Evaluation {
        Evaluation::after_move(self.score, self.mover())
    }

    /// How it would stand after the best move.
    pub fn best_evaluation(&self) -> Evaluation {
        Evaluation::after_move(self.best_score, self.mover())
    }
}

/// Judges moves on the calling thread. A judgement does not depend on those made before it.
pub struct Judge {
    searcher: Searcher,
    effort: Effort,
}

impl Judge {
    /// A judge that spends `effort` on each move.
    pub fn new(effort: Effort) -> Self {
        let mut searcher = Searcher::new();
        // Short of memory, the table that it already has will serve.
        searcher.set_hash(effort.hash_megabytes()).ok();
        Self { searcher, effort }
    }

    /// Judges `played` as the next move of `game`. `None` if it is illegal, or if `control` was stopped.
    pub fn judge(&mut self, game: &Game, played: Move, control: &Control) -> Option<Judgement> {
        let position = *game.position();
        if !position.is_legal(played) {
            return None;
        }
        self.searcher.clear();
        let first_choice = self.search(game, Vec::new(), 1, control)?.into_iter().next()?;
        let (best, actual, mark) = match *first_choice.pv.first()? {
            choice if choice == played => {
                let mark = self.praise(game, &first_choice, control);
                (first_choice.clone(), first_choice, mark)
            }
            choice => {
                // One search of both moves gives them the same depth.
                let lines = self.search(game, vec![choice, played], 2, control)?;
                let actual = lines.iter().find(|line| line.pv.first() == Some(&played))?.clone();
                let best = lines.into_iter().next()?;
                let mark = match best.pv.first() == Some(&played) {
                    true => praise_against(game, &actual, || Some(first_choice.score)),
                    false => Mark::for_error(best.score, actual.score),
                };
                (best, actual, mark)
            }
        };
        let (score, line, best_score, best_line) = (actual.score, actual.pv, best.score, best.pv);
        (!control.is_stopped()).then_some(Judgement {
            position,
            played,
            score,
            line,
            best_score,
            best_line,
            mark,
        })
    }

    fn praise(&mut self, game: &Game, best: &Report, control: &Control) -> Option<Mark> {
        praise_against(game, best, || {
            let others: Vec<Move> =
                game.position().legal_moves().iter().copied().filter(|&mv| mv != best.pv[0]).collect();
            if others.is_empty() { None } else { Some(self.search(game, others, 1, control)?.first()?.score) }
        })
    }

    fn search(
        &mut self,
        game: &Game,
        moves: Vec<Move>,
        multi_pv: usize,
        control: &Control,
    ) -> Option<Vec<Report>> {
        let settings = Settings { multi_pv, move_overhead: Duration::ZERO, ..Settings::default() };
        let limits = self.effort.half(moves);
        let mut lines = self.searcher.search(game, &limits, &settings, control, &mut |_| {}).lines;
        // However small the effort, each move needs a score.
        if lines.iter().any(|line| line.depth == 0) {
            let limits = Limits { depth: Some(1), search_moves: limits.search_moves, ..Limits::default() };
            lines = self.searcher.search(game, &limits, &settings, control, &mut |_| {}).lines;
        }
        for line in lines.iter_mut().filter(|line| matches!(line.score, Score::Centipawns(_))) {
            line.score = Score::Centipawns((100.0 * f64::from(line.value) / UNITS_PER_PAWN).round() as i32);
        }
        (!control.is_stopped()).then_some(lines)
    }
}

/// The mark for the best move. The next best costs a search, so it is asked for only when it matters.
fn praise_against(game: &Game, best: &Report, runner_up: impl FnOnce() -> Option<Score>) -> Option<Mark> {
    if !may_earn_praise(game, *best.pv.first()?, best.score) {
        return None;
    }
    Mark::for_best(game.position(), &best.pv, best.score, runner_up()?)
}
