//! A game as one of its players sees it. What they may not know is left out here, not hidden by the page.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

use super::{PersonView, Side};
use crate::chess::{Bitboard, Color, Move, Position, Role};
use crate::notation::{fen, lan, san};
use crate::play::aids;
use crate::play::ending::{Ending, Finish};
use crate::play::record::{GameId, GameRecord};
use crate::play::terms::{Aids, Pace};
use crate::review::{Judgement, Mark};

/// How much of a better line is shown.
const LINE_PLIES: usize = 6;

/// Who is looking at a game, and what they should know besides its record.
pub struct Onlooker {
    pub color: Color,
    /// They already have the frames before this one.
    pub first: usize,
    /// Whether White and Black have the game open.
    pub online: [bool; 2],
    /// White's time and Black's.
    pub time_left: Option<[Duration; 2]>,
    pub clock_runs: bool,
    pub friend_at: Option<usize>,
}

#[derive(Serialize)]
pub struct GameView<'a> {
    game: GameId,
    you: Side,
    white: PersonView<'a>,
    black: PersonView<'a>,
    level: Option<u8>,
    clock: Option<Pace>,
    first: usize,
    frames: Vec<Frame>,
    turn: Side,
    clocks_ms: Option<Clocks>,
    legal: Vec<MoveView>,
    premoves: BTreeMap<String, Vec<String>>,
    loose: Vec<String>,
    #[serde(flatten)]
    aids: Aids,
    can_undo: bool,
    offer: Option<Side>,
    result: Option<ResultView>,
    rematch: Option<GameId>,
    accuracy: Option<Accuracy>,
    friend_at: Option<usize>,
}

#[derive(Serialize)]
struct Clocks {
    white: u128,
    black: u128,
    running: Option<Side>,
}

#[derive(Serialize)]
struct Accuracy {
    white: Option<f64>,
    black: Option<f64>,
}

impl<'a> GameView<'a> {
    pub fn new(id: GameId, record: &'a GameRecord, onlooker: &Onlooker) -> Self {
        let (position, you, running) = (record.game.position(), onlooker.color, record.is_running());
        let [white, black] = Color::ALL.map(|color| PersonView {
            name: &record.seats[color.index()].name,
            online: onlooker.online[color.index()] || record.is_computer(color),
        });
        let (to_move, waiting) = (running && record.turn() == you, running && record.turn() != you);
        Self {
            game: id,
            you: you.into(),
            white,
            black,
            level: record.level,
            clock: record.pace,
            first: onlooker.first,
            frames: (onlooker.first..=record.plies()).map(|ply| Frame::new(record, ply)).collect(),
            turn: record.turn().into(),
            clocks_ms: onlooker.time_left.map(|[white, black]| Clocks {
                white: white.as_millis(),
                black: black.as_millis(),
                running: onlooker.clock_runs.then(|| record.turn().into()),
            }),
            legal: if to_move { legal_moves(position) } else { Vec::new() },
            premoves: if waiting { premoves(position, you) } else { BTreeMap::new() },
            loose: if running && record.aids.assist {
                names(aids::loose_pieces(position, you))
            } else {
                Vec::new()
            },
            aids: record.aids,
            can_undo: running && record.level.is_some() && record.moves_of(you).next().is_some(),
            offer: record.offer.map(Side::from),
            result: record.finish.map(ResultView::from),
            rematch: record.rematch,
            accuracy: record.review().map(|review| Accuracy {
                white: review.accuracy(Color::White),
                black: review.accuracy(Color::Black),
            }),
            friend_at: onlooker.friend_at,
        }
    }
}

fn names(squares: Bitboard) -> Vec<String> {
    squares.into_iter().map(|square| square.to_string()).collect()
}

fn legal_moves(position: &Position) -> Vec<MoveView> {
    position.legal_moves().into_iter().map(|mv| MoveView::new(position, mv)).collect()
}

fn premoves(position: &Position, color: Color) -> BTreeMap<String, Vec<String>> {
    let targets = |from| Some(names(aids::premove_targets(position, position.piece_at(from)?, from)));
    position.by_color(color).into_iter().filter_map(|from| Some((from.to_string(), targets(from)?))).collect()
}

/// A position of the game, and the move that led to it.
#[derive(Serialize)]
struct Frame {
    fen: String,
    check: Option<String>,
    material: i32,
    r#move: Option<PlayedMove>,
    clock_ms: Option<u128>,
    verdict: Option<VerdictView>,
}

#[derive(Serialize)]
struct PlayedMove {
    #[serde(flatten)]
    view: MoveView,
    color: Side,
    number: u32,
    captured: Option<&'static str>,
}

impl Frame {
    fn new(record: &GameRecord, ply: usize) -> Self {
        let position = &record.game.positions()[ply];
        let index = ply.checked_sub(1);
        let played = index.map(|index| {
            let (before, mv) = (&record.game.positions()[index], record.game.moves()[index]);
            PlayedMove {
                view: MoveView::new(before, mv),
                color: before.side_to_move().into(),
                number: before.fullmove_number(),
                captured: before.captured_role(mv).map(role_name),
            }
        });
        Self {
            fen: fen::write(position),
            check: position.in_check().then(|| position.king(position.side_to_move()).to_string()),
            material: aids::material_lead(position),
            r#move: played,
            clock_ms: index.and_then(|index| record.notes[index].clock).map(|left| left.as_millis()),
            verdict: index.and_then(|index| VerdictView::new(record, index)),
        }
    }
}

#[derive(Serialize)]
pub struct MoveView {
    from: String,
    to: String,
    san: String,
    uci: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    promotion: Option<&'static str>,
    /// Where the rook stands, when the move castles.
    #[serde(skip_serializing_if = "Option::is_none")]
    rook: Option<String>,
}

impl MoveView {
    pub fn new(position: &Position, mv: Move) -> Self {
        Self {
            from: mv.from().to_string(),
            to: mv.destination().to_string(),
            san: san::write(position, mv),
            uci: lan::write(mv, fen::needs_chess960(position)),
            promotion: mv.promotion().map(role_name),
            rook: mv.is_castling().then(|| mv.to().to_string()),
        }
    }
}

fn role_name(role: Role) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][role.index()]
}

#[derive(Serialize)]
pub struct VerdictView {
    mark: Option<&'static str>,
    #[serde(flatten)]
    details: Option<VerdictDetails>,
}

#[derive(Serialize)]
struct VerdictDetails {
    chances: f64,
    score: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    better: Option<MoveView>,
    line: Vec<String>,
}

impl VerdictView {
    /// The verdict on a move. While the game runs it is only a reaction: the mark, if those are on.
    pub fn new(record: &GameRecord, index: usize) -> Option<Self> {
        let verdict = record.notes[index].verdict.as_ref()?;
        let details = (!record.is_running()).then(|| VerdictDetails::new(verdict));
        (details.is_some() || record.aids.reactions)
            .then_some(Self { mark: verdict.mark.map(Mark::name), details })
    }
}

impl VerdictDetails {
    fn new(verdict: &Judgement) -> Self {
        let better = if verdict.is_error() { &verdict.best_line[..] } else { &[] };
        Self {
            chances: verdict.evaluation().win_percent(),
            score: verdict.evaluation().to_string(),
            better: better.first().map(|&mv| MoveView::new(&verdict.position, mv)),
            line: san::write_line(&verdict.position, &better[..better.len().min(LINE_PLIES)]),
        }
    }
}

#[derive(Serialize)]
pub struct ResultView {
    score: String,
    winner: Option<Side>,
    ending: Ending,
    text: String,
}

impl From<Finish> for ResultView {
    fn from(finish: Finish) -> Self {
        let (score, text) = (finish.result().to_string(), finish.text());
        Self { score, winner: finish.winner.map(Side::from), ending: finish.ending, text }
    }
}
