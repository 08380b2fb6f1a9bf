//! Exercises in which one kind of piece collects stars, while Black stands still.

use std::collections::{HashSet, VecDeque};

use serde::Deserialize;

use super::attempt::{Attempt, Feedback, Frame, Scene, Step};
use super::diagram::Diagram;
use super::{fields, illegal};
use crate::chess::{Bitboard, Color, Piece, Rank, Role, Square, attacks};
use crate::play::model::{ArrowView, role_name};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stars {
    #[serde(deserialize_with = "fields::parsed")]
    board: Diagram,
    #[serde(deserialize_with = "fields::squares")]
    on: Bitboard,
    #[serde(deserialize_with = "fields::piece")]
    mover: Piece,
    pub within: Option<u32>,
    /// Whether Black would take a piece that stops in its reach. A king may never stop there.
    #[serde(default)]
    guarded: bool,
}

#[derive(Clone, Copy)]
pub struct StarAttempt {
    rules: &'static Stars,
    board: Diagram,
    stars: Bitboard,
    moves: u32,
    last: Option<Step>,
}

impl StarAttempt {
    pub fn new(rules: &'static Stars) -> Self {
        Self { rules, board: rules.board, stars: rules.on, moves: 0, last: None }
    }

    fn movers(&self) -> Bitboard {
        self.board.squares(|piece| piece == self.rules.mover)
    }

    fn is_king(&self) -> bool {
        self.rules.mover.role() == Role::King
    }

    fn legal(&self) -> Vec<Step> {
        let steps_from = |from| self.board.reach(from).into_iter().map(move |to| Step::new(from, to));
        let steps = self.movers().into_iter().flat_map(steps_from);
        steps.filter(|&step| !self.is_king() || illegal::exposes_king(&self.board, step).is_none()).collect()
    }

    fn after(&self, step: Step) -> Self {
        let mut board = self.board.after(step.from, step.to);
        if self.rules.mover.role() == Role::Pawn && step.to.rank() == Rank::Eighth {
            board.put(step.to, Some(Piece::new(Color::White, Role::Queen)));
        }
        Self {
            board,
            stars: self.stars & !step.to.bitboard(),
            moves: self.moves + 1,
            last: Some(step),
            ..*self
        }
    }

    /// The black piece that takes the one that has just moved.
    fn captor(&self) -> Option<Square> {
        self.board.attacker(Color::Black, self.last.filter(|_| self.rules.guarded)?.to)
    }

    fn moves_left(&self) -> Option<u32> {
        self.rules.within.map(|most| most - self.moves)
    }

    /// A star that no piece can get to, as when a pawn has gone past it.
    fn lost_star(&self) -> Option<Square> {
        let mut bare = self.board;
        self.movers().into_iter().for_each(|square| bare.put(square, None));
        let (mut reached, mut edge) = (self.movers(), Vec::from_iter(self.movers()));
        while let Some(from) = edge.pop() {
            let mut board = bare;
            board.put(from, Some(self.rules.mover));
            let new = board.reach(from) & !reached;
            reached |= new;
            edge.extend(new);
        }
        (self.stars & !reached).first()
    }

    fn objection(&self, step: Step) -> Option<Feedback> {
        if !self.movers().contains(step.from) {
            let name = role_name(self.rules.mover.role());
            return Some(Feedback::slip(if step.from == step.to {
                format!("Tap the {name} first, and then where it should go.")
            } else {
                format!("Only the {name} moves here. Tap it, then tap where it should go.")
            }));
        }
        illegal::breaks_pattern(&self.board, step).or_else(|| illegal::exposes_king(&self.board, step))
    }
}

impl Attempt for StarAttempt {
    fn take(&mut self, step: Step) -> Feedback {
        if let Some(objection) = self.objection(step) {
            return objection;
        }
        *self = self.after(step);
        let name = role_name(self.rules.mover.role());
        if let Some(captor) = self.captor() {
            let text = format!(
                "The {} guards that square, and would take your {name}.",
                self.board.describe(captor)
            );
            Feedback::failed(text).showing(ArrowView::threat(captor, step.to))
        } else if self.stars.is_empty() {
            Feedback::solved()
        } else if let Some(star) = self.lost_star() {
            let text =
                format!("Now no {name} can reach {star}. {}", illegal::pattern(self.rules.mover.role()));
            Feedback::failed(text).ringing(star)
        } else if self.moves_left() == Some(0) {
            let used = self.moves;
            Feedback::failed(format!("Your {used} moves are used up. Plan the whole way before you start."))
        } else if self.moves_left().is_some_and(|left| left < self.stars.count()) {
            Feedback::failed("That move landed on no star, so too few moves are left to get them all.")
        } else if (attacks::between(step.from, step.to) & self.stars).any() {
            Feedback::note("You went past a star. To collect it, stop on its square.")
        } else {
            Feedback::open()
        }
    }

    fn scene(&self) -> Scene {
        Scene {
            frames: vec![Frame::of_diagram(&self.board, self.last)],
            legal: self.legal().iter().map(Step::to_string).collect(),
            stars: fields::names(self.stars),
            moves_left: self.moves_left(),
            ..Scene::default()
        }
    }

    /// Searches breadth first.
    fn hint(&self) -> Option<Step> {
        let (mut seen, mut queue) = (HashSet::new(), VecDeque::from([(*self, None)]));
        while let Some((state, first)) = queue.pop_front() {
            for step in state.legal() {
                let (next, first) = (state.after(step), first.or(Some(step)));
                if !seen.insert((next.movers(), next.board.occupied(), next.stars)) || next.captor().is_some()
                {
                    continue;
                }
                if next.stars.is_empty() {
                    return first;
                }
                if next.moves_left() != Some(0) {
                    queue.push_back((next, first));
                }
            }
        }
        None
    }
}
