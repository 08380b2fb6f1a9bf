//! The list of features. A new one is named here, and nowhere else outside its folder.

use std::path::Path;

use super::analysis::Analysis;
use super::games::{self, Games};
use super::http::Routes;
use super::hub::{Asker, Context, Feature, Features, Outcome, RawRequest, Reply};
use super::ledger::Ledger;
use super::matchmaking::{self, Matchmaking};
use super::model::{Limits, Owner};
use super::players::{Invitation, Players};
use super::puzzles::Puzzles;
use super::rooms::Rooms;
use super::{history, imports, insights, lessons, pgn, positions, standings};

pub struct AllFeatures {
    players: Players,
    games: Games,
    rooms: Rooms,
    analysis: Analysis,
    puzzles: Puzzles,
    ledger: Ledger,
    matchmaking: Matchmaking,
}

impl AllFeatures {
    pub fn new(limits: &Limits, invitation: Invitation, data_dir: &Path) -> Self {
        Self {
            players: Players::new(limits, invitation),
            games: Games::default(),
            rooms: Rooms::new(limits),
            analysis: Analysis::default(),
            puzzles: Puzzles::new(data_dir),
            ledger: Ledger,
            matchmaking: Matchmaking::default(),
        }
    }
}

impl Features for AllFeatures {
    fn each(&mut self) -> impl IntoIterator<Item = &mut dyn Feature> {
        [
            &mut self.games as &mut dyn Feature,
            &mut self.rooms,
            &mut self.analysis,
            &mut self.puzzles,
            &mut self.ledger,
            &mut self.matchmaking,
        ]
    }

    fn wake(&mut self, cx: &mut Context, owner: Owner) -> Outcome {
        if owner == matchmaking::OWNER {
            self.matchmaking.pair(&mut self.games, cx)
        } else {
            self.owning(owner).map_or(Ok(()), |feature| feature.wake(cx, owner.id))
        }
    }

    fn greet(&mut self, cx: &mut Context, asker: Asker) -> Outcome {
        self.players.welcome(cx, asker.client, asker.player)
    }

    fn serve(&mut self, cx: &mut Context, asker: Asker, raw: &RawRequest) -> Outcome<Reply> {
        if let Some(action) = raw.read()? {
            games::act(&mut self.games, cx, asker, action)
        } else if let Some(request) = raw.read()? {
            games::serve(&mut self.games, cx, asker, request)
        } else if let Some(request) = raw.read()? {
            self.rooms.serve(&mut self.games, cx, asker, request)
        } else if let Some(request) = raw.read()? {
            self.players.serve(cx, asker, request)
        } else if let Some(request) = raw.read()? {
            history::serve(cx, asker, request)
        } else if let Some(request) = raw.read()? {
            positions::serve(cx, asker, request)
        } else if let Some(request) = raw.read()? {
            self.analysis.serve(cx, asker, request)
        } else if let Some(request) = raw.read()? {
            insights::serve(cx, asker, request)
        } else if let Some(request) = raw.read()? {
            self.puzzles.serve(cx, asker, request)
        } else if let Some(request) = raw.read()? {
            self.matchmaking.serve(&mut self.games, cx, asker, request)
        } else if let Some(request) = raw.read()? {
            standings::serve(cx, asker, request)
        } else if let Some(request) = raw.read()? {
            lessons::serve(cx, asker, request)
        } else {
            Err(raw.unknown().into())
        }
    }
}

pub fn routes() -> Routes {
    history::routes().merge(imports::routes()).merge(pgn::routes())
}

/// Every message and every request, as TypeScript.
#[cfg(test)]
pub fn declare_types(types: &mut super::typescript::Declarations) {
    use ts_rs::TypeVisitor;

    use super::{analysis, hub, players, puzzles, rooms};

    types.add::<hub::Request, hub::Message>();
    types.add::<players::messages::Request, players::messages::Message>();
    types.add::<positions::messages::Request, positions::messages::Message>();
    types.add::<games::messages::Request, games::messages::Message>();
    types.add_requests::<games::messages::Action>();
    types.add::<history::messages::Request, history::messages::Message>();
    types.add::<rooms::messages::Request, rooms::messages::Message>();
    types.add::<analysis::messages::Request, analysis::messages::Message>();
    types.add::<insights::messages::Request, insights::messages::Message>();
    types.add::<puzzles::messages::Request, puzzles::messages::Message>();
    types.visit::<puzzles::messages::PuzzleFrame>();
    types.add::<matchmaking::messages::Request, matchmaking::messages::Message>();
    types.add::<standings::messages::Request, standings::messages::Message>();
    types.add::<lessons::messages::Request, lessons::messages::Message>();
    types.visit::<imports::Imported>();
    types.visit::<pgn::messages::PgnRead>();
    types.visit::<pgn::messages::PgnDraft>();
}
