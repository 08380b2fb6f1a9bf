//! Tactics against a defender: it is taken, drawn away, or drawn to a bad square.

use super::line::Line;
use super::material::{attackers, points_at, reach, role_at};
use super::{Motif, Tactic};
use crate::chess::Role;

pub fn capturing_defender(line: &Line, ply: usize) -> Option<Tactic> {
    let (removal, reply, capture) = (line.mv(ply)?, line.mv(ply + 1)?, line.mv(ply + 2)?);
    let (before, target) = (line.before(ply), capture.to());
    let was_defender = attackers(before, !line.us, target).contains(removal.to());
    let is_free = attackers(line.after(ply + 2), !line.us, target).is_empty();
    let stood_there = before.by_color(!line.us).contains(target) && reply.destination() != target;
    // A cheaper piece would have won the target, defended or not.
    let was_safe = points_at(before, target) <= points_at(line.before(ply + 2), capture.from());
    (was_defender && is_free && stood_there && was_safe && capture.from() != removal.to())
        .then(|| Tactic::new(Motif::CapturingDefender, ply, removal.to(), [target]))
}

pub fn deflection(line: &Line, ply: usize) -> Option<Tactic> {
    let (lure, reply, blow) = (line.mv(ply)?, line.mv(ply + 1)?, line.mv(ply + 2)?);
    let (position, post) = (line.after(ply), blow.to());
    let is_forced = position.in_check() || reply.to() == lure.to();
    let leaves_post = reach(position, reply.from()).contains(post)
        && !reach(line.after(ply + 2), reply.destination()).contains(post)
        && ![reply.destination(), lure.to()].contains(&post);
    let pays = blow.is_capture() || blow.promotion().is_some();
    (is_forced && leaves_post && pays && blow.from() != lure.to())
        .then(|| Tactic::new(Motif::Deflection, ply, lure.destination(), [reply.from(), post]))
}

pub fn attraction(line: &Line, ply: usize) -> Option<Tactic> {
    let (bait, reply, blow) = (line.mv(ply)?, line.mv(ply + 1)?, line.mv(ply + 2)?);
    let (position, square) = (line.after(ply + 2), bait.to());
    let is_attacked = reply.to() == square && reach(position, blow.destination()).contains(square);
    let pays = role_at(position, square) == Some(Role::King)
        || points_at(position, square) >= 5 && line.fall_of(square, ply + 2) == Some(ply + 4);
    (is_attacked && pays).then(|| Tactic::new(Motif::Attraction, ply, square, [reply.from()]))
}
