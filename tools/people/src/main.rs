//! Turns games into what `fit.py` needs, with the engine's own code. PGN comes in and the result goes out on the
//! standard streams.
//!
//! - `openings` prints a line for each early move: Polyglot's key and move, the rating, and 1 in bullet.
//! - `glance`, and `look MODEL`, write a record for each move that was a choice: see `dataset.py`.

use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result, bail};
use tabiya::pgn::{Reader, Record};
use tabiya::unstable::engine::book::{move_code, position_key};
use tabiya::unstable::engine::strength::Turn;
use tabiya::unstable::engine::strength::model::Model;
use tabiya::unstable::engine::strength::model::glance::Glance;
use tabiya::unstable::engine::strength::model::inputs::{Features, Inputs, Mover};
use tabiya::unstable::search::{Searcher, Settings};
use tabiya::{Color, Control, Game, Limits, Move};

const OPENING_PLIES: usize = 16;
/// One position in so many is shown without the moves before it, as it is when an engine is given a FEN.
const WITHOUT_HISTORY: u64 = 32;

fn main() -> Result<()> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let (searcher, out) = (Searcher::new(), &mut BufWriter::new(io::stdout().lock()));
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["openings"] => each_move(|game, played, Mover { rating, plays_bullet }| {
            if game.moves().len() < OPENING_PLIES {
                let (key, bullet) = (position_key(game.position()), u8::from(plays_bullet));
                writeln!(out, "{key} {} {rating} {bullet}", move_code(played))?;
            }
            Ok(())
        }),
        ["glance"] => write_choices(out, |game, mover| {
            Glance::new(searcher.network(), game, &game.position().legal_moves(), mover).inputs
        }),
        ["look", path] => {
            let model =
                Model::from_bytes(&std::fs::read(path).context(path.to_owned())?).context(path.to_owned())?;
            let (limits, settings, control) = (Limits::default(), Settings::default(), Control::new());
            write_choices(out, |game, mover| {
                model.look(&mut Turn::new(&searcher, game, &limits, &settings, &control), mover).inputs
            })
        }
        _ => bail!("usage: tabiya-people openings | glance | look MODEL, with PGN on standard input"),
    }?;
    Ok(out.flush()?)
}

/// Calls `visit` with the game before each move of the input.
fn each_move(mut visit: impl FnMut(&Game, Move, Mover) -> Result<()>) -> Result<()> {
    for record in Reader::new(io::stdin().lock()) {
        let record = record?;
        let mut game = Game::new(record.start);
        for &played in record.game().moves() {
            visit(&game, played, mover(&record, game.position().side_to_move())?)?;
            game.play(played)?;
        }
    }
    Ok(())
}

fn mover(record: &Record, color: Color) -> Result<Mover> {
    let tag = if color == Color::White { "WhiteElo" } else { "BlackElo" };
    let rating = record.tags.get(tag).and_then(|text| text.parse::<u16>().ok());
    Ok(Mover {
        rating: rating.with_context(|| format!("a game has no {tag}"))?.into(),
        plays_bullet: record.tags.get("Event").is_some_and(|event| event.contains("Bullet")),
    })
}

fn write_choices(out: &mut impl Write, describe: impl Fn(&Game, Mover) -> Inputs) -> Result<()> {
    each_move(|game, played, mover| {
        let position = game.position();
        let moves = position.legal_moves();
        let Some(index) = moves.iter().position(|&mv| mv == played).filter(|_| moves.len() > 1) else {
            return Ok(());
        };
        let bare = (position.hash() % WITHOUT_HISTORY == 0).then(|| Game::new(*position));
        Ok(write_choice(out, &describe(bare.as_ref().unwrap_or(game), mover), index)?)
    })
}

fn write_choice(out: &mut impl Write, inputs: &Inputs, played: usize) -> io::Result<()> {
    let (position, (_, mv)) = (&inputs.position, &inputs.moves[0]);
    let counts = [
        inputs.moves.len(),
        played,
        position.dense.len(),
        position.sparse.len(),
        mv.dense.len(),
        mv.sparse.len(),
    ];
    out.write_all(bytemuck::bytes_of(&counts.map(|count| count as u16)))?;
    let mut write = |number: f32, features: &Features| {
        out.write_all(&number.to_ne_bytes())?;
        out.write_all(bytemuck::cast_slice(&features.dense))?;
        out.write_all(bytemuck::cast_slice(&features.sparse))
    };
    write(inputs.standing, position)?;
    inputs.moves.iter().try_for_each(|(prior, features)| write(*prior, features))
}
