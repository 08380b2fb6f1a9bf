//! The long form: the command lines of cutechess-cli and fastchess, translated into [`Settings`].
//! Where the two differ, the defaults are those of fastchess.

mod arguments;
mod engine;

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;

use super::common::{Common, concurrency, milliseconds};
use super::short::log_to_file;
use super::text::Layout;
use super::{Request, Style};
use crate::referee::stats::Sprt;
use crate::referee::{Book, BookFormat, Detail, DrawRule, Format, Notation, ResignRule, Settings};
use crate::search::tablebase::{ProbePolicy, Tablebase};
use crate::uci::client::Log;
use arguments::{Arguments, choose};

/// Whether `word` is a flag of the long form: one dash and a name.
pub fn is_flag(word: &str) -> bool {
    word.len() > 2
        && word.strip_prefix('-').is_some_and(|name| name.starts_with(|c: char| c.is_ascii_alphabetic()))
}

/// Reads a whole command line. Flags with two dashes are ours, and go to clap.
pub fn translate(words: &[String]) -> Result<Request> {
    let mut translation = Translation::new();
    let mut own_flags = vec!["tabiya referee"];
    for group in words.chunk_by(|_, next| !is_flag(next) && !next.starts_with("--")) {
        let (flag, mut arguments) = (&group[0], Arguments(group[1..].iter().map(String::as_str).collect()));
        if flag.starts_with("--") {
            own_flags.extend(group.iter().map(String::as_str));
        } else {
            ensure!(
                is_flag(flag),
                "'{flag}' belongs to no flag; with flags such as -rounds, write -engine cmd={flag}"
            );
            translation.read(flag, &mut arguments).and_then(|()| arguments.finish()).context(flag.clone())?;
        }
    }
    translation.finish(Common::try_parse_from(own_flags).unwrap_or_else(|error| error.exit()))
}

struct Translation<'a> {
    settings: Settings,
    style: Style,
    engines: Vec<Arguments<'a>>,
    each: Arguments<'a>,
    rounds: u32,
    repeat: Option<u32>,
    probe_policy: Option<ProbePolicy>,
    stale_log: Option<PathBuf>,
}

impl<'a> Translation<'a> {
    fn new() -> Self {
        let (settings, style) = (Settings::new(Vec::new()), Style::default());
        Self {
            settings,
            style,
            engines: Vec::new(),
            each: Arguments::default(),
            rounds: 2,
            repeat: None,
            probe_policy: None,
            stale_log: None,
        }
    }

    fn read(&mut self, flag: &str, args: &mut Arguments<'a>) -> Result<()> {
        let settings = &mut self.settings;
        match flag {
            "-engine" => self.engines.push(std::mem::take(args)),
            "-each" => self.each.0.append(&mut args.0),
            "-rounds" => self.rounds = args.value()?,
            "-games" => settings.schedule.games_per_round = args.value()?,
            "-repeat" => self.repeat = Some(if args.0.is_empty() { 2 } else { args.value()? }),
            "-tournament" => settings.schedule.format = choose(args.word()?, TOURNAMENTS)?,
            "-noswap" => settings.schedule.swap_colors = false,
            "-reverse" => settings.schedule.reverse_colors = true,
            "-variant" => {
                settings.chess960 = choose(args.word()?, &[("standard", false), ("fischerandom", true)])?
            }
            "-openings" => settings.book = Some(book(args)?),
            "-srand" => settings.seed = Some(args.value()?),
            "-concurrency" => settings.concurrency = concurrency(args.word()?)?,
            "-wait" => settings.pause = milliseconds(args.word()?)?,
            "-startup-ms" | "-ucinewgame-ms" | "-ping-ms" => {
                settings.timeout = settings.timeout.max(milliseconds(args.word()?)?);
            }
            "-draw" => settings.adjudication.draw = Some(draw_rule(args)?),
            "-resign" => settings.adjudication.resign = Some(resign_rule(args)?),
            "-maxmoves" => settings.adjudication.max_moves = Some(args.value()?).filter(|&moves| moves > 0),
            "-tb" => settings.adjudication.tablebase = Some(Tablebase::open(args.word()?)?),
            "-tbpieces" => self.probe_policy.get_or_insert_default().piece_limit = args.value()?,
            "-tbignore50" => self.probe_policy.get_or_insert_default().fifty_move_rule = false,
            "-sprt" => settings.sprt = Some(sprt(args)?),
            "-report" => settings.count_pairs = args.switch("penta")?.context("penta= is missing")?,
            "-event" => settings.pgn_style.event = Some(args.value()?),
            "-site" => settings.pgn_style.site = Some(args.value()?),
            "-pgnout" => pgn_output(args, settings)?,
            "-epdout" => {
                settings.replace_epd = replaces(args)?;
                settings.epd = Some(args.file()?.into());
            }
            "-log" => {
                let (replace, conversation) = (replaces(args)?, logs_conversation(args)?);
                let path = PathBuf::from(args.file()?);
                let log = log_to_file(&path)?;
                settings.log = Some(if conversation { log } else { log.notes_only() });
                self.stale_log = replace.then_some(path);
            }
            "-debug" => {
                args.switch("all")?;
                settings.log.get_or_insert_with(|| Log::new(std::io::stderr()));
            }
            "-output" => self.style.layout = args.choice("format", LAYOUTS)?.context("format= is missing")?,
            "-ratinginterval" => self.style.rating_interval = args.value()?,
            "-scoreinterval" => self.style.score_interval = args.value()?,
            // What these ask for always happens: engines restart, any concurrency goes, each game is saved.
            "-recover" | "-force-concurrency" => {}
            "-autosaveinterval" => drop(args.value::<u32>()?),
            "-resume" => bail!("write --resume"),
            _ => bail!("this flag is not supported"),
        }
        Ok(())
    }

    fn finish(self, common: Common) -> Result<Request> {
        let Self { mut settings, style, engines, each, rounds, repeat, probe_policy, stale_log } = self;
        if let Some(policy) = probe_policy {
            let tables =
                settings.adjudication.tablebase.as_mut().context("-tbpieces and -tbignore50 need -tb")?;
            *tables = tables.with_policy(policy);
        }
        for (own, number) in engines.iter().zip(1..) {
            settings
                .entrants
                .push(engine::translate(own, &each).with_context(|| format!("engine {number}"))?);
        }
        let schedule = &mut settings.schedule;
        let games = rounds.checked_mul(schedule.games_per_round);
        schedule.games_per_pairing = games.context("-rounds times -games is too many games")?;
        schedule.games_per_opening = repeat.unwrap_or(2 - schedule.games_per_round % 2);
        Ok(Request { settings, style, common, stale_log })
    }
}

const TOURNAMENTS: &[(&str, Format)] = &[
    ("round-robin", Format::RoundRobin),
    ("roundrobin", Format::RoundRobin),
    ("gauntlet", Format::Gauntlet),
];
const LAYOUTS: &[(&str, Layout)] = &[("fastchess", Layout::Fastchess), ("cutechess", Layout::Cutechess)];
const NOTATIONS: &[(&str, Notation)] =
    &[("san", Notation::San), ("lan", Notation::Lan), ("uci", Notation::Uci)];
const DETAILS: [(&str, Detail); 7] = [
    ("timeleft", Detail::TimeLeft),
    ("nodes", Detail::Nodes),
    ("seldepth", Detail::SelDepth),
    ("nps", Detail::Nps),
    ("hashfull", Detail::HashFull),
    ("tbhits", Detail::TbHits),
    ("pv", Detail::Pv),
];

fn book(args: &mut Arguments) -> Result<Book> {
    // Every pairing meets the same openings, which is what each of these asks for or allows.
    args.choice("policy", &[("round", ()), ("default", ())])?;
    Ok(Book {
        path: args.required("file")?,
        format: args.choice("format", &[("epd", BookFormat::Epd), ("pgn", BookFormat::Pgn)])?,
        shuffle: args.choice("order", &[("sequential", false), ("random", true)])?.unwrap_or(false),
        plies: args.optional("plies")?,
        skip: args.optional::<usize>("start")?.unwrap_or(1).checked_sub(1).context("start= counts from 1")?,
    })
}

fn draw_rule(args: &mut Arguments) -> Result<DrawRule> {
    Ok(DrawRule {
        move_number: args.optional("movenumber")?.unwrap_or(0),
        move_count: args.required("movecount")?,
        score: args.required("score")?,
    })
}

fn resign_rule(args: &mut Arguments) -> Result<ResignRule> {
    Ok(ResignRule {
        move_count: args.required("movecount")?,
        score: args.required("score")?,
        two_sided: args.switch("twosided")?.unwrap_or(false),
    })
}

fn sprt(args: &mut Arguments) -> Result<Sprt> {
    let bounds = [args.required("elo0")?, args.required("elo1")?];
    let (alpha, beta) = (args.optional("alpha")?.unwrap_or(0.05), args.optional("beta")?.unwrap_or(0.05));
    Ok(Sprt::new(bounds, alpha, beta, args.optional("model")?.unwrap_or_default())?)
}

fn pgn_output(args: &mut Arguments, settings: &mut Settings) -> Result<()> {
    let style = &mut settings.pgn_style;
    style.minimal = args.switch("min")?.unwrap_or(false);
    style.notation = args.choice("notation", NOTATIONS)?.unwrap_or_default();
    for (key, detail) in DETAILS {
        if args.switch(key)? == Some(true) {
            style.details.push(detail);
        }
    }
    // `fi` asks for finished games only, and no others are ever written.
    args.switch("fi")?;
    settings.replace_pgn = replaces(args)?;
    settings.pgn = Some(args.file()?.into());
    Ok(())
}

fn replaces(args: &mut Arguments) -> Result<bool> {
    Ok(args.switch("append")? == Some(false))
}

fn logs_conversation(args: &mut Arguments) -> Result<bool> {
    let levels = [("trace", true), ("info", true), ("warn", false), ("err", false), ("fatal", false)];
    let verbose = args.choice("level", &levels)?.unwrap_or(true);
    let conversation = args.switch("engine")?.unwrap_or(verbose);
    // Lines are always written as they come.
    args.switch("realtime")?;
    Ok(conversation)
}
