//! The usual view: the lines that scripts know from other match runners, and a progress bar.

use indicatif::{ProgressBar, ProgressStyle};

use super::{View, screen, summary};
use crate::referee::stats::Unit;
use crate::referee::{Conclusion, Event, Fixture, Progress, Settings};

/// What to print, and how often.
#[derive(Clone, Copy)]
pub struct Style {
    pub layout: Layout,
    pub announce_starts: bool,
    /// Games between two `Score of` lines; 0 for only the last.
    pub score_interval: u64,
    /// Games between two blocks of statistics; 0 for only the last.
    pub rating_interval: u64,
}

/// Whose wording the statistics follow.
#[derive(Clone, Copy)]
pub enum Layout {
    Fastchess,
    Cutechess,
}

impl Default for Style {
    fn default() -> Self {
        Self { layout: Layout::Fastchess, announce_starts: true, score_interval: 1, rating_interval: 10 }
    }
}

pub struct Text<'a> {
    settings: &'a Settings,
    style: Style,
    /// On stderr, and only if that is a terminal.
    bar: ProgressBar,
    /// How many games there were at the last `Score of` line, and at the last statistics.
    shown: [Option<u64>; 2],
    /// How many games the statistics covered after the last game.
    rated: u64,
}

impl<'a> Text<'a> {
    pub fn new(settings: &'a Settings, style: Style) -> Self {
        Self { settings, style, bar: ProgressBar::hidden(), shown: [None; 2], rated: 0 }
    }

    /// The lines that `event` calls for.
    pub fn lines(&mut self, event: Event, progress: &Progress) -> Vec<String> {
        match event {
            Event::GameStarted(fixture, _) if self.style.announce_starts => {
                let (number, total) = (fixture.number, self.settings.total_games());
                vec![format!("Started game {number} of {total} ({})", pairing(fixture, progress))]
            }
            Event::GameFinished(fixture, ending) => {
                let (number, players, result) = (fixture.number, pairing(fixture, progress), ending.result());
                let score_is_due = progress.standings.games.is_multiple_of(self.style.score_interval);
                let due = [score_is_due, self.passes_rating_interval(progress)];
                let finished = format!("Finished game {number} ({players}): {result} {{{ending}}}");
                [finished].into_iter().chain(self.totals(due, progress)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Where the statistics count pairs, they move on only when a pair is complete.
    fn passes_rating_interval(&mut self, progress: &Progress) -> bool {
        let (interval, now) = (self.style.rating_interval, self.rated_games(progress));
        let before = std::mem::replace(&mut self.rated, now);
        now.checked_div(interval) > before.checked_div(interval)
    }

    fn rated_games(&self, progress: &Progress) -> u64 {
        match self.settings.unit() {
            Unit::Pair => progress.standings.paired_games(),
            Unit::Game => progress.standings.games,
        }
    }

    /// The score and the statistics, each if it is due and has not been shown for this many games.
    fn totals(&mut self, due: [bool; 2], progress: &Progress) -> Vec<String> {
        let games = Some(progress.standings.games);
        let [score, results] =
            [0, 1].map(|i| due[i] && std::mem::replace(&mut self.shown[i], games) != games);
        let score = (score && progress.names.len() == 2).then(|| summary::score(progress));
        score
            .into_iter()
            .chain(results.then(|| summary::results(self.settings, progress, self.style.layout)))
            .collect()
    }
}

impl View for Text<'_> {
    fn begin(&mut self, progress: &Progress) {
        screen::say(&summary::settings(self.settings, progress));
        self.rated = self.rated_games(progress);
        if !self.settings.report_moves {
            self.bar = ProgressBar::new(self.settings.total_games()).with_style(bar_style(false));
            self.bar.set_position(progress.standings.games);
            self.bar.reset_eta();
        }
    }

    fn show(&mut self, event: Event, progress: &Progress) {
        let lines = self.lines(event, progress);
        if matches!(event, Event::GameFinished(..)) {
            self.bar.set_position(progress.standings.games);
            self.bar.set_style(bar_style(true));
        }
        if !lines.is_empty() {
            self.bar.suspend(|| screen::say(&lines.join("\n")));
        }
    }

    fn end(&mut self, conclusion: Conclusion, progress: &Progress) {
        self.bar.finish_and_clear();
        self.totals([true; 2], progress).iter().for_each(|text| screen::say(text));
        screen::say(&summary::closing(self.settings, progress));
        screen::say(&match conclusion {
            Conclusion::Interrupted => {
                format!("Stopped after {} of {} games", progress.standings.games, self.settings.total_games())
            }
            _ => "Finished match".into(),
        });
    }
}

/// The time left can be estimated only once this run has timed a game.
fn bar_style(with_estimate: bool) -> ProgressStyle {
    let estimate = if with_estimate { ", at most {eta} left" } else { "" };
    ProgressStyle::with_template(&["{bar:30} {pos}/{len} games", estimate].concat())
        .expect("a valid template")
}

/// `White vs Black`, by name.
fn pairing(fixture: Fixture, progress: &Progress) -> String {
    fixture.players.map(|player| progress.names[player].as_str()).join(" vs ")
}
