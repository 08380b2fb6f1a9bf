//! `--watch`: the usual lines, and below them a live board of the oldest game in progress.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use console::{Term, truncate_str};

use super::board::Board;
use super::text::{Style, Text};
use super::{View, screen};
use crate::referee::{Conclusion, Event, Progress, Settings};

/// Often enough for a clock that shows tenths.
const REFRESH: Duration = Duration::from_millis(100);

pub struct Watch<'a> {
    settings: &'a Settings,
    text: Text<'a>,
    stage: Arc<Mutex<Stage>>,
    on_terminal: bool,
}

/// The games in progress by number, and the picture that is on the terminal now.
#[derive(Default)]
struct Stage {
    boards: BTreeMap<u64, Board>,
    drawn: Vec<String>,
}

impl<'a> Watch<'a> {
    pub fn new(settings: &'a Settings, style: Style) -> Self {
        let text = Text::new(settings, Style { announce_starts: false, ..style });
        Self { settings, text, stage: Arc::default(), on_terminal: Term::stdout().is_term() }
    }
}

impl View for Watch<'_> {
    fn begin(&mut self, progress: &Progress) {
        self.text.begin(progress);
        if self.on_terminal {
            let stage = Arc::downgrade(&self.stage);
            thread::spawn(move || {
                while let Some(stage) = stage.upgrade() {
                    lock(&stage).redraw();
                    thread::sleep(REFRESH);
                }
            });
        }
    }

    fn show(&mut self, event: Event, progress: &Progress) {
        let mut stage = lock(&self.stage);
        match event {
            Event::GameStarted(fixture, opening) => {
                let title = format!("Game {} of {}", fixture.number, self.settings.total_games());
                let names = fixture.players.map(|player| progress.names[player].clone());
                let clocks =
                    fixture.players.map(|player| Some(self.settings.entrants[player].limits.clock?.base));
                stage.boards.insert(fixture.number, Board::new(title, names, clocks, opening));
            }
            Event::Moved(fixture, report) => {
                let Some(board) = stage.boards.get_mut(&fixture.number) else { return };
                board.play(report);
                // A file or a pipe cannot be drawn over, so it gets a picture for each move.
                if !self.on_terminal {
                    screen::say(&(board.lines().join("\n") + "\n"));
                }
            }
            Event::GameFinished(fixture, _) => {
                // The game that was being followed leaves its last position behind.
                let was_followed = stage.boards.keys().next() == Some(&fixture.number);
                let board = stage.boards.remove(&fixture.number).filter(|_| was_followed && self.on_terminal);
                stage.draw(Vec::new());
                if let Some(board) = board {
                    screen::say(&board.lines().join("\n"));
                }
                screen::say(&self.text.lines(event, progress).join("\n"));
            }
        }
    }

    fn end(&mut self, conclusion: Conclusion, progress: &Progress) {
        let mut stage = lock(&self.stage);
        stage.boards.clear();
        stage.draw(Vec::new());
        self.text.end(conclusion, progress);
    }
}

impl Stage {
    fn redraw(&mut self) {
        // A picture that wraps or scrolls could not be drawn over.
        let (rows, columns) = Term::stdout().size();
        let lines = self.boards.values().next().map(Board::lines).unwrap_or_default();
        let fit = |line: &String| truncate_str(line, usize::from(columns).saturating_sub(1), "").into_owned();
        self.draw(lines.iter().take(usize::from(rows).saturating_sub(1)).map(fit).collect());
    }

    /// Replaces the picture in one write, so that it does not flicker.
    fn draw(&mut self, lines: Vec<String>) {
        if lines != self.drawn {
            let terminal = Term::buffered_stdout();
            // The terminal may have echoed a `^C` below the picture.
            let _ = terminal.clear_line();
            let _ = terminal.clear_last_lines(self.drawn.len());
            lines.iter().for_each(|line| drop(terminal.write_line(line)));
            let _ = terminal.flush();
            self.drawn = lines;
        }
    }
}

fn lock(stage: &Mutex<Stage>) -> MutexGuard<'_, Stage> {
    stage.lock().unwrap_or_else(PoisonError::into_inner)
}
