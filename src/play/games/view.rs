//! A game as one of its players sees it. What they may not know is left out here, not hidden by the page.

use std::collections::BTreeMap;

use serde::Serialize;

use super::aids;
use super::audience::{Audience, Viewer};
use super::frames::Frame;
use super::record::Aids;
use super::rules::GameState;
use crate::chess::{Bitboard, Color, Position};
use crate::play::model::{ClockSetting, GameId, Mode, Moment, MoveView, PersonView, ResultView, Side};
use crate::play::pip::Remark;

/// Who is looking at a game, and what they should know besides its state.
pub struct ViewerState<'a> {
    pub viewer: &'a Viewer,
    pub audience: &'a Audience,
    pub pause: Option<Pause>,
    pub trouble: Option<&'a str>,
    pub now: Moment,
}

/// Why the clocks of an unfinished game stand.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Pause {
    FirstMoves,
    Away,
    Storage,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename = "Game")]
pub struct GameView {
    game: GameId,
    you: Side,
    white: PersonView,
    black: PersonView,
    mode: Mode,
    /// The computer's; null between people.
    level: Option<u8>,
    /// What Pip has to say; null unless Pip plays.
    pip: Option<Remark>,
    clock: Option<ClockSetting>,
    /// The index of `frames[0]`; earlier frames stay as they were.
    first: usize,
    frames: Vec<Frame>,
    turn: Side,
    clocks_ms: Option<Clocks>,
    paused: Option<Pause>,
    /// Why the game cannot go on for now, in words for the player.
    trouble: Option<String>,
    legal: Vec<MoveView>,
    /// For each of your pieces, where it might go after the other side's move.
    #[cfg_attr(test, ts(type = "Record<string, Array<string>>"))]
    premoves: BTreeMap<String, Vec<String>>,
    /// With assist, the squares of your pieces that can be won.
    loose: Vec<String>,
    #[serde(flatten)]
    aids: Aids,
    can_undo: bool,
    can_abort: bool,
    /// When the game is aborted unless the side to move moves, on the scale of `now_ms`.
    abort_at: Option<u128>,
    /// From when you may claim the game, on the scale of `now_ms`.
    claim_at: Option<u128>,
    /// Who offers a draw or, after the game, a rematch.
    offer: Option<Side>,
    result: Option<ResultView>,
    /// The game that followed, while it runs.
    rematch: Option<GameId>,
    series: Option<Series>,
    /// Known once every move is judged.
    accuracy: Option<Accuracy>,
    cursor: Option<Cursor>,
    /// The ply that the friend is reviewing.
    friend_at: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Clocks {
    white: u128,
    black: u128,
    running: Option<Side>,
    /// When they showed this, on the scale of `now_ms`.
    read_at: u128,
}

/// The points of those who sit White and Black, over this game and those that it is a rematch of.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Series {
    white: f64,
    black: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Accuracy {
    white: Option<f64>,
    black: Option<f64>,
}

/// The ply that the reviewers share, and who went there.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Cursor {
    ply: usize,
    by: Side,
}

impl GameView {
    pub fn new(id: GameId, state: &GameState, viewing: ViewerState) -> Self {
        let ViewerState { viewer, audience, pause, trouble, now } = viewing;
        let (record, you) = (&state.record, viewer.color);
        let (position, running) = (record.game.position(), record.is_running());
        let (to_move, waiting) = (running && record.turn() == you, running && record.turn() != you);
        let [white, black] = Color::ALL.map(|color| PersonView {
            name: record.seat(color).name(),
            online: record.is_bot(color) || audience.away_since(color).is_none(),
        });
        let [white_points, black_points] = record.halves().map(|halves| f64::from(halves) / 2.0);
        let mut friends = audience.viewers.iter().filter(|other| other.color != you);
        Self {
            game: id,
            you: you.into(),
            white,
            black,
            mode: record.mode,
            level: record.bot_level(),
            pip: state.before_pip().map(|table| Remark::on(&table)),
            clock: record.clock_setting,
            first: viewer.frames,
            frames: (viewer.frames..=record.plies()).map(|ply| Frame::new(record, ply)).collect(),
            turn: record.turn().into(),
            clocks_ms: Clocks::read(state, now),
            paused: pause,
            trouble: trouble.map(String::from),
            legal: if to_move { MoveView::all_legal(position) } else { Vec::new() },
            premoves: if waiting { premoves(position, you) } else { BTreeMap::new() },
            loose: if running && record.aids.assist {
                names(aids::loose_pieces(position, you))
            } else {
                Vec::new()
            },
            aids: record.aids,
            can_undo: state.can_undo(you),
            can_abort: state.can_abort(),
            abort_at: state.abort_at().filter(|_| trouble.is_none()).map(Moment::millis),
            claim_at: state.claim_at(you, audience.away_since(!you)).map(Moment::millis),
            offer: record.draw_offer.or(state.rematch_offer).map(Side::from),
            result: record.finish.map(ResultView::from),
            rematch: record.rematch,
            series: record.earlier_halves.map(|_| Series { white: white_points, black: black_points }),
            accuracy: record.review().map(|review| Accuracy {
                white: review.accuracy(Color::White),
                black: review.accuracy(Color::Black),
            }),
            cursor: audience.cursor.map(|(ply, color)| Cursor { ply, by: color.into() }),
            friend_at: friends.find_map(|friend| friend.reviewing),
        }
    }
}

impl Clocks {
    fn read(state: &GameState, now: Moment) -> Option<Self> {
        Some(Self {
            white: state.time_left(Color::White, now)?.as_millis(),
            black: state.time_left(Color::Black, now)?.as_millis(),
            running: state.is_clock_running().then(|| state.record.turn().into()),
            read_at: now.millis(),
        })
    }
}

fn names(squares: Bitboard) -> Vec<String> {
    squares.into_iter().map(|square| square.to_string()).collect()
}

fn premoves(position: &Position, color: Color) -> BTreeMap<String, Vec<String>> {
    let targets = |from| Some(names(aids::premove_targets(position, position.piece_at(from)?, from)));
    position.by_color(color).into_iter().filter_map(|from| Some((from.to_string(), targets(from)?))).collect()
}
