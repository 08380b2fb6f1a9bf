//! A game in progress, drawn as text.

use std::time::{Duration, Instant};

use console::style;

use crate::chess::{Color, File, Game, Move, Position, Rank, Square};
use crate::notation::pgn::move_number;
use crate::notation::san;
use crate::referee::{MoveReport, score_text};

/// How many moves are listed beside the board.
const RECENT_MOVES: usize = 8;

/// What is shown of one game. Its arrays are indexed by colour.
pub struct Board {
    title: String,
    names: [String; 2],
    position: Position,
    last_move: Option<Move>,
    recent: Vec<String>,
    clocks: [Option<Duration>; 2],
    /// When the side to move began to think.
    turn_began: Instant,
}

impl Board {
    pub fn new(title: String, names: [String; 2], clocks: [Option<Duration>; 2], opening: &Game) -> Self {
        let (position, turn_began) = (*opening.start(), Instant::now());
        let mut board =
            Self { title, names, position, last_move: None, recent: Vec::new(), clocks, turn_began };
        opening.moves().iter().for_each(|&mv| board.push(mv, "book"));
        board
    }

    pub fn play(&mut self, MoveReport { position, mv, ply }: &MoveReport) {
        let judgement = ply.info.as_ref().and_then(|info| Some((info.score?, info.depth.unwrap_or(0))));
        let judgement = judgement.map_or(String::new(), |(score, depth)| {
            format!("{}/{depth}", for_white(score_text(score), position.side_to_move()))
        });
        self.push(*mv, &format!("{judgement:<10} {:.1}s", ply.elapsed.as_secs_f64()));
        self.clocks[position.side_to_move() as usize] = ply.time_left;
        self.turn_began = Instant::now();
    }

    /// The picture as it is at this moment.
    pub fn lines(&self) -> Vec<String> {
        let ranks = Rank::ALL.into_iter().rev().enumerate().map(|(row, rank)| {
            let squares = File::ALL.map(|file| self.square(Square::new(file, rank))).concat();
            format!("{} {squares}  {}", rank.to_char(), self.recent.get(row).map_or("", String::as_str))
        });
        let files = format!("  {}", File::ALL.map(|file| format!(" {} ", file.to_char())).concat());
        let head = [format!("{}, scores from White's side", self.title), self.player(Color::Black)];
        head.into_iter().chain(ranks).chain([files, self.player(Color::White)]).collect()
    }

    fn push(&mut self, mv: Move, remark: &str) {
        if self.recent.len() == RECENT_MOVES {
            self.recent.remove(0);
        }
        self.recent.push(format!(
            "{:<6} {:<8} {remark}",
            move_number(&self.position),
            san::write(&self.position, mv)
        ));
        self.position = self.position.after(mv);
        self.last_move = Some(mv);
    }

    fn player(&self, side: Color) -> String {
        let to_move = side == self.position.side_to_move();
        let thinking = if to_move { self.turn_began.elapsed() } else { Duration::ZERO };
        let clock =
            self.clocks[side as usize].map_or("-".into(), |time| clock_text(time.saturating_sub(thinking)));
        format!("{} {clock:>7}  {}", if to_move { '>' } else { ' ' }, self.names[side as usize])
    }

    /// Letters and not figurines: they read the same in every font, and with no colours at all.
    fn square(&self, square: Square) -> String {
        let piece = self.position.piece_at(square);
        let is_dark = (square.file().index() + square.rank().index()).is_multiple_of(2);
        let background = match self.last_move {
            Some(mv) if square == mv.from() || square == mv.destination() => 107,
            _ if is_dark => 94,
            _ => 137,
        };
        let foreground = if piece.is_some_and(|piece| piece.color() == Color::White) { 231 } else { 16 };
        let empty = if console::colors_enabled() { ' ' } else { '.' };
        let text = format!(" {} ", piece.map_or(empty, |piece| piece.to_char()));
        style(text).bold().color256(foreground).on_color256(background).to_string()
    }
}

/// Turns the sign of Black's scores. Negating the score itself would miscount the plies of a mate.
fn for_white(score: String, mover: Color) -> String {
    match (mover, score.split_at_checked(1)) {
        (Color::Black, Some(("+", size))) => format!("-{size}"),
        (Color::Black, Some(("-", size))) => format!("+{size}"),
        _ => score,
    }
}

/// `2:59`, or `0:09.4` under ten seconds.
fn clock_text(time: Duration) -> String {
    match time.as_secs() {
        seconds @ ..10 => format!("0:{seconds:02}.{}", time.subsec_millis() / 100),
        seconds @ ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clocks_show_tenths_only_under_ten_seconds() {
        let shown =
            [0, 9_999, 10_000, 179_900, 5_400_000].map(|millis| clock_text(Duration::from_millis(millis)));
        assert_eq!(shown, ["0:00.0", "0:09.9", "0:10", "2:59", "1:30:00"]);
    }
}
