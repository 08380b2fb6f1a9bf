//! What one thread of the pool does with a job.

use std::time::{Duration, Instant};

use super::{Deadline, Task, Thought};
use crate::chess::{Game, Move};
use crate::engine::Engine;
use crate::play::record::GameId;
use crate::review::{Effort, Judge};
use crate::search::{ClockLimit, Control, Limits};

const HINT_NODES: u64 = 300_000;
/// The `Level` that sets no handicap.
const FULL_STRENGTH: u8 = 0;
/// Kept back from the computer's clock, for a thread that is woken late.
const CLOCK_RESERVE: Duration = Duration::from_millis(150);

/// Its engine and its judge take their memory only when they are first needed.
#[derive(Default)]
pub struct Worker {
    engine: Option<Engine>,
    /// What the engine last searched for: its table must not lend one level the sight of another.
    last: Option<(GameId, u8)>,
    judge: Option<Judge>,
}

impl Worker {
    pub fn perform(&mut self, id: GameId, game: Game, task: Task, control: &Control) -> Option<Thought> {
        match task {
            Task::Reply { level, deadline } => {
                let limits = Limits { clock: deadline.map(clock_limit), ..Limits::default() };
                self.search(id, &game, level, &limits, control).map(Thought::Move)
            }
            Task::Hint => {
                let limits = Limits { nodes: Some(HINT_NODES), ..Limits::default() };
                self.search(id, &game, FULL_STRENGTH, &limits, control).map(Thought::Move)
            }
            Task::Judge { index } => self.judge(game, index, control),
        }
    }

    fn search(
        &mut self,
        id: GameId,
        game: &Game,
        level: u8,
        limits: &Limits,
        control: &Control,
    ) -> Option<Move> {
        let engine = self.engine.get_or_insert_with(Engine::new);
        if self.last != Some((id, level)) {
            engine.set_option("Level", &level.to_string()).ok()?;
            engine.new_game();
            self.last = Some((id, level));
        }
        engine.search(game, limits, control, &mut |_| {}).best
    }

    fn judge(&mut self, mut game: Game, index: usize, control: &Control) -> Option<Thought> {
        let played = *game.moves().get(index)?;
        while game.moves().len() > index {
            game.undo();
        }
        let judge = self.judge.get_or_insert_with(|| Judge::new(Effort::default()));
        Some(Thought::Verdict { index, verdict: judge.judge(&game, played, control)?.into() })
    }
}

fn clock_limit(Deadline { flag, increment }: Deadline) -> ClockLimit {
    let remaining = flag.saturating_duration_since(Instant::now() + CLOCK_RESERVE);
    ClockLimit { remaining, increment, moves_to_go: None }
}
