//! A server with no sockets, whose loop and time are in the test's hands.

use std::net::{IpAddr, Ipv4Addr};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use jiff::Timestamp;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::sync::mpsc;

use crate::play::features::AllFeatures;
use crate::play::hub::{ClientId, Connection, Event, Hub, Inbox, Outgoing, RawRequest};
use crate::play::model::{BrowserId, Clock, Limits, Moment};
use crate::play::players::Invitation;
use crate::play::server::start_hub;
use crate::play::store::{SideDoor, Store};

/// Not this machine's, which is spared some limits.
const ADDRESS: IpAddr = IpAddr::V4(Ipv4Addr::new(192, 0, 2, 1));
/// Only a test that has already failed waits this long for a job.
const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Default)]
struct TurnedClock(Mutex<Moment>);

impl Clock for TurnedClock {
    fn now(&self) -> Moment {
        *self.0.lock().unwrap()
    }

    fn date(&self) -> Timestamp {
        Timestamp::from_second(1_800_000_000).unwrap() + (self.now() - Moment::default())
    }
}

struct Page {
    line: mpsc::Receiver<Outgoing>,
    heard: Vec<Value>,
    lag: Duration,
}

pub struct Rig {
    hub: Hub<AllFeatures>,
    inbox: Inbox,
    clock: Arc<TurnedClock>,
    /// By client.
    pages: Vec<Page>,
    folder: TempDir,
}

impl Rig {
    pub fn new() -> Self {
        Self::start(TempDir::new().unwrap(), Arc::default())
    }

    fn start(folder: TempDir, clock: Arc<TurnedClock>) -> Self {
        let (store, invitation) = (Store::open(folder.path()).unwrap(), Invitation { url: None, port: 0 });
        let (hub, inbox) =
            start_hub(store, folder.path(), Limits::default(), invitation, clock.clone()).unwrap();
        Self { hub, inbox, clock, pages: Vec::new(), folder }
    }

    /// Drops the hub with no warning, and starts another after so many milliseconds.
    pub fn restart_after(self, ms: u64) -> Self {
        self.jump(ms);
        let Self { hub, folder, clock, .. } = self;
        drop(hub);
        Self::start(folder, clock)
    }

    pub fn data_dir(&self) -> &Path {
        self.folder.path()
    }

    /// Runs SQL on a connection of its own.
    pub fn execute(&self, sql: &str) {
        let file = self.folder.path().join("play.sqlite3");
        rusqlite::Connection::open(file).unwrap().execute_batch(sql).unwrap();
    }

    /// The database, as the last commit left it.
    pub fn side_door(&self) -> SideDoor {
        SideDoor::open(self.folder.path()).unwrap()
    }

    /// The answer to a query.
    pub fn number(&self, sql: &str) -> u32 {
        self.side_door().read(|database| database.count(sql, [])).unwrap()
    }

    pub fn now(&self) -> Moment {
        self.clock.now()
    }

    /// Turns the clock while the hub is not looking.
    pub fn jump(&self, ms: u64) {
        *self.clock.0.lock().unwrap() = self.now() + Duration::from_millis(ms);
    }

    /// Lets so many milliseconds go by, and each timer fire at its time.
    pub fn pass(&mut self, ms: u64) {
        let end = self.now() + Duration::from_millis(ms);
        while self.now() < end {
            let next = self.hub.next_timer().unwrap_or(end).clamp(self.now(), end);
            *self.clock.0.lock().unwrap() = next;
            self.run(Duration::ZERO);
        }
    }

    /// Milliseconds until the next timer.
    pub fn next_timer(&self) -> Option<u128> {
        self.hub.next_timer().map(|time| (time - self.now()).as_millis())
    }

    /// Takes the results of jobs until a condition holds. No time passes.
    pub fn work_until(&mut self, condition: impl Fn(&Self) -> bool) {
        let began = std::time::Instant::now();
        while !condition(self) {
            assert!(began.elapsed() < PATIENCE, "no job brought what was waited for");
            self.run(PATIENCE);
        }
    }

    pub fn run(&mut self, wait: Duration) {
        self.hub.run_batch(wait);
        for page in &mut self.pages {
            while let Ok(outgoing) = page.line.try_recv() {
                match outgoing {
                    Outgoing::Text(text) => page.heard.push(serde_json::from_str(&text).unwrap()),
                    Outgoing::Lookup(id, lookup) => {
                        let text = SideDoor::open(self.folder.path()).unwrap().read(lookup).unwrap();
                        page.heard.extend([serde_json::from_str(&text).unwrap(), json!({"id": id})]);
                    }
                    Outgoing::HangUp => {}
                }
            }
        }
    }

    pub fn send(&mut self, event: Event) {
        self.inbox.send(event);
        self.run(Duration::ZERO);
    }

    /// Opens a page in the browser with this number.
    pub fn visit(&mut self, browser: u8) -> ClientId {
        let ((sender, line), client) = (mpsc::channel(256), self.pages.len() as ClientId);
        self.pages.push(Page { line, heard: Vec::new(), lag: Duration::ZERO });
        self.send(Event::Connected(client, Connection::new(BrowserId([browser; 32]), ADDRESS, sender)));
        client
    }

    /// Opens the first game in a browser.
    pub fn open(&mut self, browser: u8) -> ClientId {
        let client = self.visit(browser);
        self.ask(client, json!({"type": "open", "game": 1}));
        client
    }

    pub fn set_lag(&mut self, client: ClientId, ms: u64) {
        self.pages[client as usize].lag = Duration::from_millis(ms);
    }

    /// Puts a request in the queue, where it stays until the hub next runs.
    pub fn post(&self, client: ClientId, mut request: Value) {
        request["id"] = 1.into();
        let request = RawRequest::parse(&request.to_string()).unwrap();
        self.inbox.send(Event::Request { client, request, lag: self.pages[client as usize].lag });
    }

    /// `done`, or the code of the refusal.
    pub fn answer(&mut self, client: ClientId, request: Value) -> String {
        self.post(client, request);
        self.run(Duration::ZERO);
        let answer = self.pages[client as usize].heard.iter().rfind(|message| message["id"] == 1).unwrap();
        answer["code"].as_str().unwrap_or("done").into()
    }

    #[track_caller]
    pub fn ask(&mut self, client: ClientId, request: Value) {
        assert_eq!(self.answer(client, request), "done", "{}", self.last(client, "refused"));
    }

    /// Asks, and gives the message that has the request's type.
    #[track_caller]
    pub fn fetch(&mut self, client: ClientId, request: Value) -> Value {
        self.ask(client, request.clone());
        self.last(client, request["type"].as_str().unwrap()).clone()
    }

    /// The latest message of a type.
    pub fn last(&self, client: ClientId, kind: &str) -> &Value {
        let heard = &self.pages[client as usize].heard;
        heard.iter().rfind(|message| message["type"] == kind).unwrap_or(&Value::Null)
    }

    pub fn game(&self, client: ClientId) -> &Value {
        self.last(client, "game")
    }

    pub fn plies(&self, client: ClientId) -> usize {
        let game = self.game(client);
        game["first"].as_u64().unwrap() as usize + game["frames"].as_array().unwrap().len() - 1
    }

    /// White's and Black's, in milliseconds, as they were last sent.
    pub fn clocks(&self, client: ClientId) -> [u64; 2] {
        ["white", "black"].map(|side| self.game(client)["clocks_ms"][side].as_u64().unwrap())
    }

    /// How the open game ended, or nothing.
    pub fn result(&self, client: ClientId) -> &str {
        self.game(client)["result"]["text"].as_str().unwrap_or_default()
    }

    #[track_caller]
    pub fn play(&mut self, client: ClientId, text: &str) {
        self.ask(client, json!({"type": "move", "ply": self.plies(client), "move": text}));
    }

    /// Browsers 1 and 2 as White and Black, before their first moves.
    pub fn pair(&mut self, clock: Value) -> [ClientId; 2] {
        let [host, guest] = [1, 2].map(|browser| self.visit(browser));
        self.ask(host, json!({"type": "create_room", "name": "Host"}));
        let code = self.last(host, "room")["code"].clone();
        self.ask(guest, json!({"type": "join_room", "code": code, "name": "Guest"}));
        self.ask(host, json!({"type": "set_room", "clock": clock, "color": "white"}));
        self.ask(host, json!({"type": "start_room"}));
        [1, 2].map(|browser| self.open(browser))
    }

    /// The same pair after 1. e4 e5.
    pub fn under_way(&mut self, clock: Value) -> [ClientId; 2] {
        let [white, black] = self.pair(clock);
        self.play(white, "e4");
        self.play(black, "e5");
        [white, black]
    }

    /// Browser 1 as White against the computer, with a minute each, after a move each.
    pub fn practice(&mut self) -> ClientId {
        let lobby = self.visit(1);
        self.ask(lobby, json!({"type": "play", "level": 1, "color": "white", "clock": bullet()}));
        let player = self.open(1);
        self.play(player, "Nf3");
        self.pass(300);
        self.work_until(|rig| rig.plies(player) == 2);
        player
    }
}

pub fn bullet() -> Value {
    json!({"base": 60, "increment": 0})
}
