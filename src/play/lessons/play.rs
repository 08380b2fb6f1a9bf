//! Exercises in a real position, under all the rules. The learner has White.

use serde::Deserialize;

use super::attempt::{Attempt, Feedback, Frame, Scene, Step};
use super::goal::{Goal, Played};
use super::{fields, illegal};
use crate::chess::{Game, Move, Position, Role};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Play {
    /// Any moves in it are shown first.
    #[serde(deserialize_with = "fields::game")]
    pub from: Game,
    /// The last move must meet them all.
    goals: Vec<Goal>,
    pub within: Option<u32>,
    /// Whether Black lets its turns pass.
    #[serde(default)]
    waits: bool,
}

/// A turn of Black's, which is `None` for a pass, and the game after it.
type Reply = (Option<Move>, Game);

enum Worth {
    Solves,
    /// The goals can still be met, whatever Black replies.
    Advances,
    /// With the reply that spoils it, if it takes one.
    Fails(Option<Move>),
}

impl Play {
    fn unmet(&self, played: &Played) -> Option<Goal> {
        self.goals.iter().copied().find(|goal| !goal.is_met(played))
    }

    fn replies(&self, game: &Game) -> Vec<Reply> {
        match game.position().after_pass().filter(|_| self.waits) {
            Some(passed) => vec![(None, Game::new(passed))],
            None => game.position().legal_moves().into_iter().map(|mv| (Some(mv), after(game, mv))).collect(),
        }
    }

    /// What a move is worth, when `left` counts it among the moves that may be made.
    fn weigh(&self, before: &Game, mv: Move, left: u32) -> Worth {
        let game = after(before, mv);
        if self.unmet(&Played { before: before.position(), mv, game: &game }).is_none() {
            return Worth::Solves;
        }
        if left <= 1 || game.outcome().is_some() || !self.goals.iter().all(|it| it.allows(game.position())) {
            return Worth::Fails(None);
        }
        let defence = self.replies(&game).into_iter().find(|(_, next)| self.way(next, left - 1).is_none());
        defence.map_or(Worth::Advances, |(reply, _)| Worth::Fails(reply))
    }

    /// A move that meets the goals by force within so many.
    fn way(&self, game: &Game, left: u32) -> Option<Move> {
        let is_sound = |&mv: &Move| !matches!(self.weigh(game, mv, left), Worth::Fails(_));
        let is_plain = |mv: &Move| mv.promotion().is_none_or(|role| role == Role::Queen);
        let (plain, odd): (Vec<_>, Vec<_>) = game.position().legal_moves().into_iter().partition(is_plain);
        plain.into_iter().chain(odd).find(is_sound)
    }
}

fn after(game: &Game, mv: Move) -> Game {
    let mut game = game.clone();
    game.play(mv).expect("the move was generated in this position");
    game
}

pub struct PlayAttempt {
    rules: &'static Play,
    game: Game,
    left: u32,
    /// The positions that the last step led through, and the move to each.
    shown: Vec<(Position, Option<Move>)>,
}

impl PlayAttempt {
    pub fn new(rules: &'static Play) -> Self {
        let moves = std::iter::once(None).chain(rules.from.moves().iter().copied().map(Some));
        let shown = rules.from.positions().iter().copied().zip(moves).collect();
        Self { rules, game: rules.from.clone(), left: rules.within.unwrap_or(1), shown }
    }

    /// A promotion that names no piece makes a queen.
    fn legal_move(&self, step: Step) -> Option<Move> {
        self.game.position().legal_moves().into_iter().find(|mv| {
            mv.from() == step.from
                && [mv.to(), mv.destination()].contains(&step.to)
                && mv.promotion().is_none_or(|role| role == step.promotion.unwrap_or(Role::Queen))
        })
    }

    /// Plays the reply that holds out longest.
    fn reply(&mut self) {
        let needed =
            |game: &Game| (1..self.left).take_while(|&left| self.rules.way(game, left).is_none()).count();
        if let Some((reply, game)) =
            self.rules.replies(&self.game).into_iter().max_by_key(|(_, it)| needed(it))
        {
            self.shown.extend(reply.map(|mv| (*game.position(), Some(mv))));
            self.game = game;
        }
    }

    /// Shows the other half of a trade.
    fn recapture(&mut self, mv: Move) {
        let position = *self.game.position();
        let reply = position.legal_moves().into_iter().find(|reply| reply.to() == mv.to());
        let reply = reply.filter(|_| self.rules.goals.contains(&Goal::BestCapture));
        self.shown.extend(reply.map(|reply| (position.after(reply), Some(reply))));
    }
}

impl Attempt for PlayAttempt {
    fn take(&mut self, step: Step) -> Feedback {
        let before = *self.game.position();
        let Some(mv) = self.legal_move(step) else {
            self.shown.drain(..self.shown.len() - 1);
            return illegal::explain(&before, step);
        };
        let worth = self.rules.weigh(&self.game, mv, self.left);
        (self.game, self.left) = (after(&self.game, mv), self.left - 1);
        self.shown = vec![(*self.game.position(), Some(mv))];
        let played = Played { before: &before, mv, game: &self.game };
        match (worth, self.rules.unmet(&played)) {
            (Worth::Fails(defence), Some(goal)) => goal.miss(&played, defence),
            (Worth::Advances, _) => {
                self.reply();
                Feedback::open()
            }
            _ => {
                self.recapture(mv);
                Feedback::solved()
            }
        }
    }

    fn scene(&self) -> Scene {
        let spellings = |mv: Move| {
            std::iter::once(Step::from(mv)).chain(mv.is_castling().then(|| Step::new(mv.from(), mv.to())))
        };
        let legal = self.game.position().legal_moves().into_iter().flat_map(spellings);
        Scene {
            frames: self.shown.iter().map(|(position, last)| Frame::of_position(position, *last)).collect(),
            legal: legal.map(|step| step.to_string()).collect(),
            moves_left: self.rules.within.map(|_| self.left),
            ..Scene::default()
        }
    }

    fn hint(&self) -> Option<Step> {
        (1..=self.left).find_map(|left| self.rules.way(&self.game, left)).map(Step::from)
    }
}
