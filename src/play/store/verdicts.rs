//! The judge's verdict on a move, as JSON in one column.

use serde::{Deserialize, Serialize};

use crate::chess::{Move, Position};
use crate::notation::lan;
use crate::review::{Judgement, Mark};
use crate::search::Score;

#[derive(Deserialize, Serialize)]
struct Stored {
    mark: Option<String>,
    score: StoredScore,
    line: String,
    best_score: StoredScore,
    best_line: String,
}

/// For the side that moved.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
enum StoredScore {
    Cp(i32),
    Mate(i32),
}

pub fn write(verdict: &Judgement) -> Option<String> {
    let score = |score| match score {
        Score::Centipawns(cp) => StoredScore::Cp(cp),
        Score::Mate(moves) => StoredScore::Mate(moves),
    };
    let line = |moves: &[Move]| moves.iter().map(|&mv| lan::write(mv, true)).collect::<Vec<_>>().join(" ");
    let stored = Stored {
        mark: verdict.mark.map(|mark| mark.name().into()),
        score: score(verdict.score),
        line: line(&verdict.line),
        best_score: score(verdict.best_score),
        best_line: line(&verdict.best_line),
    };
    serde_json::to_string(&stored).ok()
}

pub fn read(json: &str, position: Position, played: Move) -> Option<Judgement> {
    let stored: Stored = serde_json::from_str(json).ok()?;
    let score = |stored| match stored {
        StoredScore::Cp(cp) => Score::Centipawns(cp),
        StoredScore::Mate(moves) => Score::Mate(moves),
    };
    Some(Judgement {
        position,
        played,
        score: score(stored.score),
        line: read_line(position, &stored.line)?,
        best_score: score(stored.best_score),
        best_line: read_line(position, &stored.best_line)?,
        mark: Mark::ALL.into_iter().find(|mark| Some(mark.name()) == stored.mark.as_deref()),
    })
}

fn read_line(mut position: Position, text: &str) -> Option<Vec<Move>> {
    let play = |word| lan::parse(&position, word).ok().inspect(|&mv| position = position.after(mv));
    text.split_whitespace().map(play).collect()
}
