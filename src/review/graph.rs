//! White's winning chances through a game, drawn in block characters.

use super::{Judgement, Mark};

const ROWS: usize = 8;
const MAX_COLUMNS: usize = 70;
const MAX_COLUMNS_PER_MOVE: usize = 3;
const COLUMNS_PER_LABEL: usize = 10;
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// The lines of the graph, and of the axis below it, which flags blunders and numbers the moves.
pub fn draw(moves: &[Judgement]) -> Vec<String> {
    let columns = columns(moves);
    let mut lines: Vec<String> = (0..ROWS).rev().map(|row| bar_row(&columns, row)).collect();
    let has_blunder = |column: &[Judgement]| column.iter().any(|judged| judged.mark == Some(Mark::Blunder));
    let axis: String = columns.iter().map(|column| if has_blunder(column) { '?' } else { '─' }).collect();
    let label =
        |span: &[&[Judgement]]| format!("{:<COLUMNS_PER_LABEL$}", span[0][0].position.fullmove_number());
    lines.push(format!("      └{axis}"));
    lines.push(format!("       {}", columns.chunks(COLUMNS_PER_LABEL).map(label).collect::<String>()));
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}

/// The moves that each column stands for: several in a long game, and one over again in a short game.
fn columns(moves: &[Judgement]) -> Vec<&[Judgement]> {
    let count = match MAX_COLUMNS / moves.len().max(1) {
        0 => MAX_COLUMNS,
        fitting => moves.len() * fitting.min(MAX_COLUMNS_PER_MOVE),
    };
    let first_move = |column: usize| column * moves.len() / count;
    (0..count)
        .map(|column| &moves[first_move(column)..first_move(column + 1).max(first_move(column) + 1)])
        .collect()
}

fn bar_row(columns: &[&[Judgement]], row: usize) -> String {
    let label = match row {
        0 => "Black",
        _ if row == ROWS / 2 - 1 => "even",
        _ if row == ROWS - 1 => "White",
        _ => "",
    };
    let cell = |column: &&[Judgement]| {
        let chances = column[column.len() - 1].evaluation().win_percent();
        let height = (chances / 100.0 * (ROWS * 8) as f64).round() as usize;
        EIGHTHS[height.saturating_sub(row * 8).min(8)]
    };
    format!("{label:>6}│{}", columns.iter().map(cell).collect::<String>())
}
