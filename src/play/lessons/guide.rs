//! The chapters of the guide. The rule book works out their diagrams, and checks what they claim.

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::attempt::{Frame, Step};
use super::diagram::Diagram;
use super::fields;
use crate::chess::{Bitboard, Square};
use crate::play::model::{ArrowView, Ending, Finish};

#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename = "GuideChapter", deny_unknown_fields)]
pub struct Chapter {
    id: String,
    title: String,
    summary: String,
    #[serde(alias = "section")]
    sections: Vec<Section>,
}

#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename = "GuideSection", deny_unknown_fields)]
struct Section {
    heading: String,
    /// An empty line parts its paragraphs.
    text: String,
    /// Each is a term and its meaning.
    #[serde(default)]
    terms: Vec<(String, String)>,
    figure: Option<Figure>,
    /// Its words, and an address within the page.
    link: Option<(String, String)>,
}

#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename = "GuideFigure", try_from = "Sketch")]
struct Figure {
    frame: Frame,
    caption: String,
    /// Where a piece can go.
    dots: Vec<String>,
    arrows: Vec<ArrowView>,
}

/// A figure as its file has it, with either `board` or `game`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sketch {
    caption: String,
    #[serde(default, deserialize_with = "fields::some_parsed")]
    board: Option<Diagram>,
    game: Option<String>,
    /// How `game` has ended.
    ending: Option<Ending>,
    /// The pieces whose moves are shown.
    #[serde(default, deserialize_with = "fields::squares")]
    moves_of: Bitboard,
    #[serde(default)]
    arrows: String,
    #[serde(default)]
    threats: String,
}

impl TryFrom<Sketch> for Figure {
    type Error = anyhow::Error;

    fn try_from(sketch: Sketch) -> anyhow::Result<Self> {
        let (board, frame) = match sketch.board {
            Some(board) => (board, Frame::of_diagram(&board, None)),
            None => {
                let game = fields::read_game(&sketch.game.context("a figure needs a board or a game")?)?;
                let ending = Finish::by_rule(&game).map(|finish| finish.ending);
                ensure!(ending == sketch.ending, "the game's ending is {ending:?}");
                (game.position().into(), Frame::of_position(game.position(), game.moves().last().copied()))
            }
        };
        let mut arrows = draw(&sketch.arrows, ArrowView::hint)?;
        arrows.extend(draw(&sketch.threats, ArrowView::threat)?);
        let dots = sketch.moves_of.into_iter().flat_map(|from| board.reach(from)).collect();
        Ok(Self { frame, caption: sketch.caption, dots: fields::names(dots), arrows })
    }
}

fn draw(steps: &str, arrow: fn(Square, Square) -> ArrowView) -> anyhow::Result<Vec<ArrowView>> {
    let read = |word: &str| word.parse::<Step>().ok().with_context(|| format!("{word} is no arrow"));
    steps.split_whitespace().map(|word| read(word).map(|step| arrow(step.from, step.to))).collect()
}
