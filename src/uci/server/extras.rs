//! The commands beyond the protocol, whose output is for people.

use super::output::Output;
use super::replies::Style;
use super::request::Extra;
use super::session::NO_POSITION;
use crate::chess::perft::Perft;
use crate::chess::{Color, Game, Position};
use crate::engine::Engine;
use crate::notation::fen;
use crate::search::{Control, Score};

const HELP: &str = "\
Tabiya is a chess engine. It speaks UCI here, so add this program to a GUI or type commands:

  uci                               name the engine and list its options
  setoption name NAME value VALUE   set an option, such as Hash, Threads or Level
  ucinewgame                        forget earlier searches
  position startpos|fen FEN [moves e2e4 ...]
  go [depth N] [nodes N] [movetime MS] [mate N] [wtime MS btime MS winc MS binc MS movestogo N]
     [infinite] [ponder] [searchmoves e2e4 ...]
  stop, ponderhit, isready, debug on|off, quit

  d                                 draw the board
  eval                              judge the position with no search
  policy                            list how likely each move is at this Level or UCI_Elo
  go perft N                        count the move sequences of N plies
  bench [DEPTH]                     search a fixed set of positions
  genfens N seed S book None|PATH   make openings for data generation

For matches, game review and play in the browser, quit and run 'tabiya --help'.";

/// An error is a message for the user.
pub fn run(
    extra: &Extra,
    engine: &Engine,
    game: Option<&Game>,
    control: &Control,
    output: &Output,
) -> Result<(), String> {
    let game = game.ok_or(NO_POSITION);
    let position = game.map(Game::position);
    match extra {
        Extra::Help => output.line(HELP),
        Extra::Diagram => output.line(diagram(position?)),
        Extra::Eval => output.line(evaluation(engine, position?)),
        Extra::Policy => policy(engine, game?, control, output)?,
        Extra::Perft(depth) => perft(position?, *depth, Style::of(engine), control, output)?,
        Extra::Bench(depth) => output.line(engine.bench(*depth, control, || {}).ok_or("bench was stopped")?),
        Extra::GenFens(order) => {
            order.run(control, output).map_err(|reason| format!("error in genfens: {reason}"))?
        }
        #[cfg(feature = "tune")]
        Extra::Spsa => crate::engine::tuning::spsa_input().for_each(|line| output.line(line)),
    }
    Ok(())
}

fn diagram(position: &Position) -> String {
    let board = crate::notation::diagram::write(position);
    let checkers: String = position.checkers().into_iter().map(|square| format!(" {square}")).collect();
    let (fen, key) = (fen::write(position), position.hash());
    format!("{board}\n\nFen: {fen}\nKey: {key:016X}\nCheckers:{checkers}")
}

fn evaluation(engine: &Engine, position: &Position) -> String {
    let sign = if position.side_to_move() == Color::White { 1 } else { -1 };
    let caveat = if position.in_check() { ", not counting the check" } else { "" };
    match engine.evaluate(position) {
        Score::Centipawns(lead) => {
            format!("Evaluation: {:+.2} for White{caveat}", f64::from(sign * lead) / 100.0)
        }
        Score::Mate(moves) => format!("Evaluation: #{} for White", sign * moves),
    }
}

fn policy(engine: &Engine, game: &Game, control: &Control, output: &Output) -> Result<(), String> {
    let (ranked, style) = (engine.policy(game, control).ranked(), Style::of(engine));
    if control.is_stopped() {
        return Err("policy was stopped".into());
    }
    if ranked.is_empty() {
        return Err("there is no legal move".into());
    }
    for (mv, probability) in ranked {
        output.line(format_args!("{} {probability:.6}", style.spell(mv)));
    }
    Ok(())
}

fn perft(
    position: &Position,
    depth: u32,
    style: Style,
    control: &Control,
    output: &Output,
) -> Result<(), String> {
    let print_share = |mv, share| output.line(format_args!("{}: {share}", style.spell(mv)));
    let total = Perft::default().divide(position, depth, &|| control.is_stopped(), print_share);
    output.line(format_args!("\nNodes searched: {}", total.ok_or("perft was stopped")?));
    Ok(())
}
