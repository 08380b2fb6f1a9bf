//! From the engine's values to lines of the protocol.

use crate::chess::Move;
use crate::engine::{Effort, Engine, OptionInfo, OptionKind};
use crate::notation::lan;
use crate::search::{Report, SearchResult};
use crate::uci::wire::{Declaration, Info, OptionType, Reply};

/// The answer to `uci`.
pub fn introduction() -> impl Iterator<Item = Reply> {
    let name = Reply::Name(concat!("Tabiya ", env!("CARGO_PKG_VERSION")).into());
    let author = Reply::Author("the Tabiya contributors".into());
    [name, author].into_iter().chain(Engine::options().map(declare)).chain([Reply::UciOk])
}

fn declare(option: OptionInfo) -> Reply {
    let kind = match option.kind {
        OptionKind::Check(default) => OptionType::Check { default: Some(default) },
        OptionKind::Spin { default, min, max } => {
            OptionType::Spin { default: Some(default), min: Some(min), max: Some(max) }
        }
        OptionKind::Combo { default, choices } => OptionType::Combo {
            default: default.into(),
            choices: choices.iter().map(|&choice| choice.into()).collect(),
        },
        OptionKind::Path => OptionType::String { default: String::new() },
        OptionKind::Button => OptionType::Button,
    };
    Reply::Option(Declaration { name: option.name.into(), kind })
}

/// The options that change how a search is written.
#[derive(Clone, Copy)]
pub struct Style {
    chess960: bool,
    show_wdl: bool,
}

impl Style {
    pub fn of(engine: &Engine) -> Self {
        Self { chess960: engine.plays_chess960(), show_wdl: engine.shows_wdl() }
    }

    pub fn info(self, report: &Report) -> Reply {
        let mut info = Info {
            depth: Some(report.depth),
            score: Some(report.score),
            bound: report.bound,
            wdl: self.show_wdl.then_some([report.wdl.win, report.wdl.draw, report.wdl.loss]),
            ..Info::default()
        };
        // When the game is over there was no search to describe.
        if !report.pv.is_empty() {
            info.seldepth = Some(report.seldepth);
            info.multipv = Some(report.multipv as u32);
            info.nodes = Some(report.nodes);
            info.nps = Some(Effort { nodes: report.nodes, time: report.time }.nodes_per_second());
            info.hashfull = Some(report.hashfull);
            info.tbhits = Some(report.tbhits);
            info.time = Some(report.time);
            info.pv = report.pv.iter().map(|&mv| self.spell(mv)).collect();
        }
        Reply::Info(Box::new(info))
    }

    pub fn best_move(self, result: &SearchResult) -> Reply {
        Reply::BestMove {
            best: result.best.map(|mv| self.spell(mv)),
            ponder: result.ponder.map(|mv| self.spell(mv)),
        }
    }

    pub fn spell(self, mv: Move) -> String {
        lan::write(mv, self.chess960)
    }
}
