//! One game in memory. Every change goes through [`LiveGame::change`], which does all that follows from it.

use std::time::Duration;

use super::audience::Audience;
use super::frames::JudgementView;
use super::messages::Message;
use super::record::GameRecord;
use super::rules::{Allowed, GameState};
use super::thinking::{Finding, Thinking, next_to_judge};
use super::trouble::Trouble;
use super::view::{GameView, Pause, ViewerState};
use super::{judgements, sql};
use crate::chess::{Color, Move};
use crate::play::hub::{ClientId, Context, News, Outcome};
use crate::play::jobs::JobResult;
use crate::play::model::{GameId, Moment, MoveView, Owner, Refusal, Seat};
use crate::review::Judgement;

/// The name under which games own their timers and jobs.
pub const FEATURE: &str = "games";

pub struct LiveGame {
    pub id: GameId,
    pub audience: Audience,
    state: GameState,
    thinking: Thinking,
    trouble: Trouble,
    /// The state before this batch's first write, to which the game goes back if the batch is lost.
    checkpoint: Option<GameState>,
}

impl LiveGame {
    pub fn new(id: GameId, record: GameRecord, now: Moment) -> Self {
        Self {
            id,
            audience: Audience::new(now),
            state: GameState::new(record, now),
            thinking: Thinking::default(),
            trouble: Trouble::default(),
            checkpoint: None,
        }
    }

    pub fn state(&self) -> &GameState {
        &self.state
    }

    pub fn record(&self) -> &GameRecord {
        &self.state.record
    }

    pub fn owner(&self) -> Owner {
        Owner { feature: FEATURE, id: self.id }
    }

    /// Applies a rule. Then it sets the clocks, saves the game, shows it and plans what comes next.
    pub fn change(&mut self, cx: &mut Context, action: impl FnOnce(&mut GameState) -> Allowed) -> Outcome {
        let before = self.state.clone();
        action(&mut self.state)?;
        // A game in trouble goes on when a player tries something, and when its wait is over.
        let is_retry =
            self.trouble.retry_at().is_some_and(|due| due <= cx.now || *self.record() != before.record);
        if is_retry {
            self.trouble.lift();
            self.state.turn_began = cx.now;
        }
        if self.is_timed() && self.pause().is_none() {
            self.state.start_clock(cx.now);
        } else {
            self.state.stop_clock(cx.now);
        }
        if is_retry || *self.record() != before.record {
            self.save(cx, before)?;
        }
        self.show(cx);
        self.plan(cx);
        Ok(())
    }

    /// Follows up a change to the audience.
    pub fn refresh(&mut self, cx: &mut Context) -> Outcome {
        self.change(cx, |_| Ok(()))
    }

    fn is_timed(&self) -> bool {
        self.record().is_running() && self.record().clock_setting.is_some()
    }

    fn pause(&self) -> Option<Pause> {
        if !self.is_timed() {
            None
        } else if self.trouble.cause().is_some() {
            Some(Pause::Storage)
        } else if !self.record().is_under_way() {
            Some(Pause::FirstMoves)
        } else if self.record().mode.waits_for_player() && self.audience.attended_since().is_none() {
            Some(Pause::Away)
        } else {
            None
        }
    }

    fn save(&mut self, cx: &mut Context, before: GameState) -> Outcome {
        let kept = before.record.plies().min(self.record().plies());
        let has_ended = before.record.is_running() && !self.record().is_running();
        self.drop_what_is_outdated(&before.record);
        self.checkpoint.get_or_insert(before);
        sql::save(&mut cx.store, self.id, self.record(), kept)?;
        if has_ended { self.announce_end(cx) } else { Ok(()) }
    }

    fn drop_what_is_outdated(&mut self, before: &GameRecord) {
        let after = &self.state.record;
        if after.plies() != before.plies() || after.finish != before.finish {
            self.thinking.stop_searching();
        }
        if after.plies() < before.plies() {
            self.thinking.stop_judging();
            self.audience.end_review();
            self.audience.resend_from(after.plies() + 1);
        }
        // These decide how much of a judgement may be seen.
        let is_judged = after.notes.iter().any(|note| note.judgement.is_some());
        if is_judged && (after.aids != before.aids || after.finish != before.finish) {
            self.audience.resend_from(1);
        }
    }

    /// However a game ends, it passes here. Whoever hears the news writes in the same transaction.
    fn announce_end(&self, cx: &mut Context) -> Outcome {
        cx.publish(News::GameEnded(self.id));
        for player in self.record().seats.iter().filter_map(Seat::player) {
            cx.tell(player, &Message::GameEnded { game: self.id })?;
        }
        Ok(())
    }

    fn show(&mut self, cx: &mut Context) {
        let (audience, pause, trouble) = (&self.audience, self.pause(), self.trouble.cause());
        for viewer in &audience.viewers {
            let viewing = ViewerState { viewer, audience, pause, trouble, now: cx.now };
            cx.outbox
                .send(viewer.client, &Message::Game(GameView::new(self.id, &self.state, viewing).into()));
        }
        for viewer in &mut self.audience.viewers {
            viewer.frames = self.state.record.plies() + 1;
        }
    }

    fn tell_viewers(&self, cx: &mut Context, message: &Message) {
        self.audience.viewers.iter().for_each(|viewer| cx.outbox.send(viewer.client, message));
    }

    /// Starts the searches that the game needs, and sets its timer.
    fn plan(&mut self, cx: &mut Context) {
        let (owner, state) = (self.owner(), &self.state);
        let next = if self.trouble.cause().is_some() {
            self.trouble.retry_at()
        } else if self.audience.viewers.is_empty() {
            // Where the clocks do not wait, a player who left would otherwise win on the computer's time.
            let must_reply = !state.record.mode.waits_for_player();
            let reply = must_reply.then(|| self.thinking.reply(cx, owner, state)).flatten();
            state.deadline().into_iter().chain(reply).min()
        } else {
            let reply = self.thinking.reply(cx, owner, state);
            let index = next_to_judge(&state.record, &self.audience);
            let judgement = index.and_then(|index| self.thinking.judge(cx, owner, &state.record, index));
            [state.deadline(), reply, judgement].into_iter().flatten().min()
        };
        cx.timers.set(owner, next);
    }

    pub fn wake(&mut self, cx: &mut Context) -> Outcome {
        let now = cx.now;
        if self.trouble.cause().is_some() {
            self.refresh(cx)
        } else if self.state.deadline().is_some_and(|time| time <= now) {
            self.change(cx, |state| {
                state.expire(now);
                Ok(())
            })
        } else {
            self.plan(cx);
            Ok(())
        }
    }

    /// Notes that a viewer has been silent since a moment or, with `None`, is heard again.
    pub fn note_silence(&mut self, cx: &mut Context, client: ClientId, since: Option<Moment>) -> Outcome {
        match since {
            Some(since) => self.audience.fall_silent(client, since),
            None => self.audience.hear_again(client, cx.now),
        }
        // Silence is known only some time after it began, and the player may be back on another connection.
        if let Some(since) = since.filter(|_| self.record().mode.waits_for_player()) {
            self.state.forgive(since, self.audience.attended_since().unwrap_or(cx.now));
        }
        self.refresh(cx)
    }

    pub fn hint(&mut self, cx: &mut Context, color: Color) -> Allowed {
        self.state.require_help()?;
        self.state.require_turn(color)?;
        self.thinking.hint(cx, self.owner(), &self.state.record)
    }

    pub fn take_result(&mut self, cx: &mut Context, result: JobResult) -> Outcome {
        match self.thinking.claim(result, cx.now) {
            Some(Finding::Move(mv)) => self.take_move(cx, mv),
            Some(Finding::Judgement(index, judgement)) => self.take_judgement(cx, index, *judgement),
            None => {
                self.plan(cx);
                Ok(())
            }
        }
    }

    fn take_move(&mut self, cx: &mut Context, mv: Move) -> Outcome {
        let (record, now) = (self.record(), cx.now);
        if record.is_bot(record.turn()) {
            return self.change(cx, |state| state.play(mv, Duration::ZERO, now));
        }
        let hint = Message::Hint { ply: record.plies(), r#move: MoveView::new(record.game.position(), mv) };
        self.tell_viewers(cx, &hint);
        Ok(())
    }

    /// A judgement changes nothing else in a game, so it is saved and sent by itself.
    fn take_judgement(&mut self, cx: &mut Context, index: usize, judgement: Judgement) -> Outcome {
        self.checkpoint.get_or_insert_with(|| self.state.clone());
        judgements::save(&mut cx.store, self.id, index, &judgement)?;
        self.state.record.notes[index].judgement = Some(judgement);
        if let Some(judgement) = JudgementView::new(self.record(), index) {
            self.tell_viewers(cx, &Message::Judgement { ply: index + 1, judgement });
        }
        // The last one makes the accuracies known, and Pip speaks of the latest.
        let is_last = !self.record().is_running() && next_to_judge(self.record(), &self.audience).is_none();
        if is_last || self.record().has_pip() && index + 1 == self.record().plies() {
            self.show(cx);
        }
        self.plan(cx);
        Ok(())
    }

    /// The batch is on the disk.
    pub fn commit(&mut self) {
        // Only real progress ends the backing off: a nearly full disk may take a retry, and then no move.
        if self.checkpoint.take().is_some_and(|before| before.record != self.state.record) {
            self.trouble = Trouble::default();
        }
    }

    /// The batch is lost, and so is all that it told the viewers.
    pub fn roll_back(&mut self, cx: &mut Context, refusal: &Refusal) {
        if let Some(state) = self.checkpoint.take() {
            (self.state, self.thinking) = (state, Thinking::default());
            self.state.stop_clock(cx.now);
            self.trouble.begin(&refusal.message, cx.now);
        }
        self.audience.resend_from(0);
        self.show(cx);
        self.plan(cx);
    }
}
