//! The queues for rated games, with the computer for whoever finds nobody. They live in memory alone.

mod lobby;
pub mod messages;
pub mod pairing;

use std::collections::BTreeMap;
use std::time::Duration;

use self::lobby::Lobby;
use self::messages::{Message, Request, Waiting};
use self::pairing::{QUEUES, ROUND, Seeker};
use super::games::{self, GameRecord, Games};
use super::hub::{self, Asker, ClientId, Context, Failure, Feature, News, Outcome, Reply, Topic};
use super::model::{ClockSetting, Code, Mode, Moment, Owner, PlayerId, Refusal, Seat, require};
use super::players;
use super::ratings::{self, Category};
use crate::chess::Position;

/// Its timer calls [`Matchmaking::pair`].
pub const OWNER: Owner = Owner { feature: "matchmaking", id: 0 };

/// Long enough for a reload or a tunnel. Whoever has been away for longer loses their place.
const ABSENCE: Duration = Duration::from_secs(20);
/// Whoever has done nothing for so long has walked away from an open page.
const IDLENESS: Duration = Duration::from_secs(600);
/// A crowd is seated a few games at a time, since every running game waits meanwhile.
const GAMES_AT_ONCE: usize = 8;
const BREATH: Duration = Duration::from_millis(10);

#[derive(Clone)]
struct Entry {
    seeker: Seeker,
    asker: Asker,
    /// The connections that would hear of a game. Some may have closed.
    pages: Vec<ClientId>,
    last_seen: Moment,
    last_active: Moment,
}

impl Entry {
    /// Notes the signs of life on the player's pages, and says whether one of them would hear of a game.
    fn check_in(&mut self, cx: &Context) -> bool {
        let open = self.pages.iter().filter_map(|&client| cx.connections.get(client));
        let listening = open.filter(|page| page.follows(&Topic::Player) && !page.is_silent);
        let Some(used_at) = listening.map(|page| page.used_at).max() else { return false };
        (self.last_seen, self.last_active) = (cx.now, self.last_active.max(used_at));
        true
    }

    fn has_gone(&self, now: Moment) -> bool {
        now - self.last_seen >= ABSENCE || now - self.last_active >= IDLENESS
    }

    fn tell(&self, cx: &mut Context, message: &impl serde::Serialize) {
        self.pages.iter().for_each(|&client| cx.outbox.send(client, message));
    }

    fn message(&self) -> Message {
        let seeker = &self.seeker;
        let waiting = Waiting {
            clock: seeker.clock,
            since: seeker.since.millis(),
            computer_at: seeker.computer_at().millis(),
            computer_rating: seeker.computer_rating(),
        };
        Message::Queue { waiting: Some(waiting) }
    }
}

#[derive(Default)]
pub struct Matchmaking {
    /// A player has one entry, from however many devices, and so cannot meet themselves.
    entries: BTreeMap<PlayerId, Entry>,
    /// What this batch has replaced, in order.
    replaced: Vec<(PlayerId, Option<Entry>)>,
    lobby: Lobby,
}

impl Matchmaking {
    pub fn serve(
        &mut self,
        games: &mut Games,
        cx: &mut Context,
        asker: Asker,
        request: Request,
    ) -> Outcome<Reply> {
        match request {
            Request::JoinQueue { clock, name } => self.join(games, cx, asker, clock, name)?,
            Request::LeaveQueue => asker.player.into_iter().for_each(|player| self.leave(cx, player)),
            Request::AcceptComputer => self.accept_computer(games, cx, asker)?,
            Request::WatchQueues => self.lobby.enter(cx, asker.client),
        }
        Ok(Reply::Done)
    }

    /// To join another queue is to leave the first. To join the same one again changes nothing.
    fn join(
        &mut self,
        games: &Games,
        cx: &mut Context,
        asker: Asker,
        clock: ClockSetting,
        name: Option<String>,
    ) -> Outcome {
        if !QUEUES.contains(&clock) {
            return Err(Code::BadRequest.because("The queues are 1+0, 3+2, 5+0, 10+0 and 15+10.").into());
        }
        if let Some(opponent) = games.pressing_opponent(asker.player) {
            return Err(Code::NotAllowed
                .because(format!("Finish your game against {opponent} first."))
                .into());
        }
        let name = players::given_or_known(cx, asker, name)?;
        let same = self.entry_of(asker).filter(|it| it.seeker.clock == clock).map(|it| it.seeker.since);
        if same.is_none() {
            asker.player.map_or(Ok(()), |player| games::require_few_games_of(cx, player, "You have"))?;
            cx.count_creation(asker)?;
        }
        let player = players::enrol_as(cx, asker, name)?.id;
        players::go_public(cx, player)?;
        cx.subscribe(asker.client, Topic::Player);
        let rating = ratings::sql::load(&cx.store, Some(player), Category::of(clock))?;
        let seeker = Seeker { player, clock, rating, since: same.unwrap_or(cx.now) };
        let pages = cx.followers(player, &Topic::Player)?;
        let entry = Entry { seeker, asker, pages, last_seen: cx.now, last_active: cx.now };
        entry.tell(cx, &entry.message());
        self.replaced.push((player, self.entries.insert(player, entry)));
        Ok(())
    }

    fn entry_of(&self, asker: Asker) -> Option<&Entry> {
        self.entries.get(&asker.player?)
    }

    fn leave(&mut self, cx: &mut Context, player: PlayerId) {
        if let Some(entry) = self.entries.remove(&player) {
            entry.tell(cx, &Message::Queue { waiting: None });
            self.replaced.push((player, Some(entry)));
        }
    }

    fn accept_computer(&mut self, games: &mut Games, cx: &mut Context, asker: Asker) -> Outcome {
        let entry =
            self.entry_of(asker).ok_or_else(|| Code::NotAllowed.because("You are not in a queue."))?;
        let seeker = entry.seeker;
        require(seeker.computer_at() <= cx.now, "The computer is offered after a short wait.")?;
        let person = Seat::Person(players::go_public(cx, seeker.player)?);
        let seats =
            person.against(Seat::rated_bot(seeker.computer_rating()), seeker.color_against_computer());
        let record = GameRecord::new(seats, Mode::Rated, Position::start(), Some(seeker.clock), cx.date());
        let game = games::start(games, cx, asker, record)?;
        cx.outbox.send(asker.client, &games::messages::Message::Started { game });
        Ok(())
    }

    /// One round of pairing.
    pub fn pair(&mut self, games: &mut Games, cx: &mut Context) -> Outcome {
        let (mut present, mut gone) = (Vec::new(), Vec::new());
        for (&player, entry) in &mut self.entries {
            let is_present = entry.check_in(cx);
            if entry.has_gone(cx.now) {
                gone.push(player);
            } else if is_present {
                present.push(entry.seeker);
            }
        }
        gone.into_iter().for_each(|player| self.leave(cx, player));
        let pairs = pairing::pairs(present.clone(), cx.now, &mut rand::rng());
        for &pair in pairs.iter().take(GAMES_AT_ONCE) {
            self.seat(games, cx, pair)?;
        }
        if pairs.len() > GAMES_AT_ONCE {
            cx.timers.set(OWNER, Some(cx.clock.now() + BREATH));
        } else {
            present.retain(|seeker| pairs.iter().flatten().all(|paired| paired.player != seeker.player));
            self.lobby.show(cx, present.iter().map(|it| (it.clock, &self.entries[&it.player].pages[..])));
        }
        Ok(())
    }

    /// Once their game has begun, the news of it takes the two out of the queue.
    fn seat(&mut self, games: &mut Games, cx: &mut Context, [white, black]: [Seeker; 2]) -> Outcome {
        let seats = [players::go_public(cx, white.player)?, players::go_public(cx, black.player)?];
        let (seats, clock) = (seats.map(Seat::Person), Some(white.clock));
        let record = GameRecord::new(seats, Mode::Rated, Position::start(), clock, cx.date());
        // Both would hear a refusal, so it must speak to neither as "you".
        let nobody = Asker { player: None, ..self.entries[&white.player].asker };
        match games::start(games, cx, nobody, record) {
            Err(Failure::Refused(refusal)) => {
                for player in [white.player, black.player] {
                    self.entries[&player].tell(cx, &hub::Message::refused(None, refusal.clone()));
                    self.leave(cx, player);
                }
                Ok(())
            }
            outcome => outcome.map(drop),
        }
    }

    /// Tells a connection whether its player waits, and counts it as theirs from now on.
    fn welcome(&mut self, cx: &mut Context, client: ClientId, player: Option<PlayerId>) {
        let mut message = Message::Queue { waiting: None };
        if let Some(entry) = player.and_then(|player| self.entries.get_mut(&player)) {
            entry.pages.retain(|&page| page != client);
            entry.pages.push(client);
            message = entry.message();
        }
        cx.outbox.send(client, &message);
    }
}

impl Feature for Matchmaking {
    fn name(&self) -> &'static str {
        OWNER.feature
    }

    fn hear(&mut self, cx: &mut Context, news: &News) -> Outcome {
        match *news {
            News::Subscribed { client, player } => self.welcome(cx, client, player),
            News::Left { client, topic: Topic::Player } => {
                self.entries.values_mut().for_each(|entry| entry.pages.retain(|&page| page != client));
            }
            News::Left { client, topic: Topic::Queues } => self.lobby.leave(client),
            News::Paired(player) | News::Removed(player) => self.leave(cx, player),
            _ => {}
        }
        Ok(())
    }

    fn end_batch(&mut self, cx: &mut Context, saved: Result<(), &Refusal>) {
        for (player, before) in self.replaced.drain(..).rev().filter(|_| saved.is_err()) {
            match before {
                Some(entry) => self.entries.insert(player, entry),
                None => self.entries.remove(&player),
            };
        }
        // After a lost batch there is no hurry: the disk is likely to refuse the next one too.
        if !self.entries.is_empty() && (saved.is_err() || !cx.timers.is_set(OWNER)) {
            cx.timers.set(OWNER, Some(cx.now + ROUND));
        }
    }
}
