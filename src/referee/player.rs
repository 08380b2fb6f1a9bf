//! An engine at the board: started, configured, and asked for moves.

use std::time::{Duration, Instant};

use super::{Entrant, MatchError, Settings};
use crate::chess::Move;
use crate::notation::text::printable;
use crate::uci::client::{Answer, Client, Fault, Identity, Interrupt, Supervision};
use crate::uci::wire::{Command, Go, OptionType, Setup};

pub(super) struct Player {
    /// Its index among the entrants.
    pub entrant: usize,
    pub identity: Identity,
    pub client: Client,
    /// The opponent's move that it is thinking about.
    pondering: Option<Move>,
    timeout: Duration,
}

impl Player {
    /// Starts an entrant and sets its options. `slot` tells copies apart in the log.
    pub fn start(
        settings: &Settings,
        index: usize,
        slot: usize,
        interrupt: &Interrupt,
    ) -> Result<Self, MatchError> {
        let entrant = &settings.entrants[index];
        let refuse = |problem: String| MatchError::Engine { engine: printable(&entrant.label()), problem };
        let log =
            settings.log.as_ref().map(|log| log.labelled(format!("{}({slot}.{index})", entrant.label())));
        let supervision = Supervision { timeout: settings.timeout, interrupt: interrupt.clone(), log };
        let detailed = !settings.pgn_style.details.is_empty();
        let mut client =
            Client::spawn(&entrant.launch, &supervision, detailed).map_err(|error| match &entrant.name {
                Some(_) => refuse(format!("{}: {error}", entrant.launch.command.display())),
                None => refuse(error.to_string()),
            })?;

        let seconds = settings.timeout.as_secs_f64();
        let failed = |client: &mut Client, fault: Fault, awaited: &str| match fault {
            Fault::Interrupted => MatchError::Interrupted,
            Fault::Gone => refuse(format!("it exited ({}) with no {awaited}", client.post_mortem(fault))),
            Fault::Silent => {
                refuse(format!("after {seconds} s ({}) there was no {awaited}", client.post_mortem(fault)))
            }
        };
        let greeting = "`uciok`. Is it a UCI engine? Some need an argument, such as --uci";
        let identity = client.greet().map_err(|fault| failed(&mut client, fault, greeting))?;
        if settings.chess960 && identity.option("UCI_Chess960").is_none() {
            return Err(refuse("it has no option UCI_Chess960, so it cannot play Chess960".into()));
        }
        configure(&mut client, &identity, entrant, settings.chess960)
            .map_err(|fault| failed(&mut client, fault, "`readyok` for its options"))?;
        Ok(Self { entrant: index, identity, client, pondering: None, timeout: settings.timeout })
    }

    pub fn new_game(&mut self) -> Result<(), Fault> {
        self.client.send(&Command::NewGame)?;
        self.client.synchronise()
    }

    /// Sets it thinking about its reply to `last_move`, and returns when its clock started.
    pub fn begin_move(&mut self, setup: &Setup, last_move: Option<Move>, go: Go) -> Result<Instant, Fault> {
        if self.pondering.is_some() && self.pondering == last_move {
            self.pondering = None;
            // An engine that has answered too soon would ignore `ponderhit`.
            if self.client.take_unasked_answer().is_none() {
                return self.client.send(&Command::PonderHit);
            }
        }
        self.stop_pondering()?;
        self.client.go(setup, go)
    }

    /// Waits for its move: until `deadline` if it is `timed`, or else also while it shows signs of life.
    pub fn await_move(&mut self, deadline: Instant, timed: bool) -> Result<Answer, Fault> {
        if timed { self.client.answer_by(deadline) } else { self.client.answer_while_alive(deadline) }
    }

    /// Lets it think about `expected`, the last move of `setup`.
    pub fn ponder(&mut self, setup: &Setup, expected: Move, go: Go) {
        // If this fails, so will its next move, and that is the time to say so.
        self.pondering = self.client.go(setup, Go { ponder: true, ..go }).ok().and(Some(expected));
    }

    pub fn stop_pondering(&mut self) -> Result<(), Fault> {
        match self.pondering.take() {
            Some(_) => self.client.stop(self.timeout).map(drop),
            None => Ok(()),
        }
    }

    /// What looks wrong about its settings. Doubtful options are sent all the same, since one
    /// `-each` often serves engines with different options.
    pub fn doubts(&self, entrant: &Entrant) -> Vec<String> {
        let doubt = |(name, value): &(String, String)| match self.identity.option(name) {
            None => Some(format!("has no option \"{name}\"")),
            Some(option) => {
                Some(format!("wants {} for \"{name}\", not \"{value}\"", misfit(&option.kind, value)?))
            }
        };
        let unlimited =
            entrant.limits.is_unlimited().then(|| "has no limit, so it may never move".to_owned());
        entrant.options.iter().filter_map(doubt).chain(unlimited).collect()
    }
}

fn configure(
    client: &mut Client,
    identity: &Identity,
    entrant: &Entrant,
    chess960: bool,
) -> Result<(), Fault> {
    let switches = [("UCI_Chess960", chess960), ("Ponder", entrant.ponder)];
    let switches = switches.into_iter().filter(|&(name, on)| on && identity.option(name).is_some());
    let given = entrant.options.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    for (name, value) in switches.map(|(name, _)| (name, "true")).chain(given) {
        // Not every engine matches names in any case, as it should.
        let declared = identity.option(name);
        let is_button = declared.is_some_and(|option| option.kind == OptionType::Button);
        let name = declared.map_or(name, |option| &option.name).to_owned();
        client.send(&Command::SetOption { name, value: (!is_button).then(|| value.to_owned()) })?;
    }
    client.synchronise()
}

/// What an option takes, if `value` is not that.
fn misfit(kind: &OptionType, value: &str) -> Option<String> {
    match kind {
        OptionType::Check { .. } => (!matches!(value, "true" | "false")).then(|| "true or false".into()),
        &OptionType::Spin { min: Some(min), max: Some(max), .. } => {
            let fits = value.parse().is_ok_and(|number| (min..=max).contains(&number));
            (!fits).then(|| format!("a number from {min} to {max}"))
        }
        OptionType::Combo { choices, .. } => {
            let fits = choices.iter().any(|choice| choice.eq_ignore_ascii_case(value));
            (!fits).then(|| format!("one of {}", choices.join(", ")))
        }
        _ => None,
    }
}
