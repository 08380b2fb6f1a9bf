//! The first stage's features: what a person sees of a move at once. Squares are as the mover sees them.

use std::sync::Arc;

use super::exchanges::{Threats, exchange};
use super::inputs::{Features, Inputs, Mover, squash};
use super::values::{Valuer, Worth, chances};
use crate::chess::{Bitboard, Color, File, Game, Move, MoveList, Piece, Position, Role, Square, attacks};
use crate::eval::{self, Network};

/// A position at a glance.
pub struct Glance {
    /// For the model's first stage.
    pub inputs: Inputs,
    /// Each move's value once the captures are played out.
    pub(super) values: Vec<i32>,
}

impl Glance {
    /// Of these moves in the game's last position.
    pub fn new(network: &Arc<Network>, game: &Game, moves: &[Move], mover: Mover) -> Self {
        let scene = Scene::new(network, game, moves);
        let moves =
            moves.iter().zip(&scene.worths).map(|(&mv, &worth)| (0.0, scene.describe_move(mv, worth)));
        Self {
            inputs: Inputs {
                standing: mover.standing(),
                position: scene.describe(mover),
                moves: moves.collect(),
            },
            values: scene.worths.iter().map(|worth| worth.settled).collect(),
        }
    }
}

/// What is worked out once for all the moves.
struct Scene<'a> {
    game: &'a Game,
    position: &'a Position,
    us: Color,
    ours: Threats,
    theirs: Threats,
    /// What the opponent could have done on the last move.
    theirs_before: Threats,
    /// What the mover could have done a move ago.
    ours_before: Threats,
    moves_before: Option<MoveList>,
    /// The squares that the piece that moved last attacks.
    last_attacks: Bitboard,
    eval: i32,
    worths: Vec<Worth>,
    best: Worth,
}

/// A move, with what its features share.
struct Step {
    mv: Move,
    piece: Piece,
    from: Square,
    to: Square,
    after: Position,
    /// The piece's attacks from its old square and from its new one.
    reach: [Bitboard; 2],
}

impl<'a> Scene<'a> {
    fn new(network: &Arc<Network>, game: &'a Game, moves: &[Move]) -> Self {
        let position = game.position();
        let earlier = |plies| game.positions().iter().nth_back(plies);
        let mut valuer = Valuer::new(network, position);
        let eval = valuer.as_it_stands();
        let worths: Vec<Worth> = moves.iter().map(|&mv| valuer.worth(mv)).collect();
        let highest = |value: fn(&Worth) -> i32| worths.iter().map(value).max().unwrap_or(0);
        let attacks_from =
            |square| Some(attacks::piece(position.piece_at(square)?, square, position.occupied()));
        Self {
            game,
            position,
            us: position.side_to_move(),
            ours: Threats::of(position),
            theirs: Threats::after_pass(position),
            theirs_before: earlier(1).map(Threats::of).unwrap_or_default(),
            ours_before: earlier(2).map(Threats::of).unwrap_or_default(),
            moves_before: earlier(2).map(Position::legal_moves),
            last_attacks: game
                .moves()
                .last()
                .and_then(|last| attacks_from(last.destination()))
                .unwrap_or_default(),
            eval,
            best: Worth {
                on_its_face: highest(|worth| worth.on_its_face),
                settled: highest(|worth| worth.settled),
            },
            worths,
        }
    }

    /// The move so many plies ago, from 1.
    fn ago(&self, plies: usize) -> Option<Move> {
        self.game.moves().iter().nth_back(plies - 1).copied()
    }

    fn index(&self, kind: usize, square: Square) -> u16 {
        (64 * kind + square.relative_to(self.us).index()) as u16
    }

    fn describe(&self, mover: Mover) -> Features {
        let Self { position, us, ours, theirs, .. } = *self;
        let last = self.ago(1);
        let last_role = last.and_then(|last| position.piece_at(last.destination())).map(Piece::role);
        let material = |color| -> i32 {
            Role::ALL.iter().map(|&role| role.value() * position.pieces(color, role).count() as i32).sum()
        };
        let may_castle = |color| (position.castling_rooks() & position.by_color(color)).any();
        let second_best =
            self.worths.iter().map(|worth| worth.settled).filter(|&value| value < self.best.settled).max();

        let mut features = Features::default();
        features.numbers([
            1.0,
            mover.standing(),
            (-mover.standing()).max(0.0),
            eval::piece_material(position) as f32 / 31.0 - 1.0,
            position.by_role(Role::Pawn).count() as f32 / 8.0 - 1.0,
            squash(material(us) - material(!us), 300),
            squash(self.eval, 500),
            squash(self.best.settled, 500),
            squash(self.best.settled - self.eval, 300),
            squash(second_best.map_or(0, |second| self.best.settled - second), 200),
            squash(position.halfmove_clock().min(100) as i32, 10),
            squash(ours.moves, 30),
            squash(ours.gain, 2),
            squash(theirs.gain, 2),
            squash(theirs.targets.count() as i32, 1),
            squash(theirs.safe_checks, 1),
        ]);
        features.flags([
            mover.plays_bullet,
            us == Color::White,
            position.in_check(),
            ours.mates,
            theirs.mates,
            may_castle(us),
            may_castle(!us),
            last.is_none(),
            last.is_some_and(Move::is_capture),
            self.ago(2).is_some_and(Move::is_capture),
            (theirs.targets & !self.theirs_before.targets).any(),
        ]);
        features.flags(Role::ALL.map(|role| last_role == Some(role)));
        for square in position.occupied() {
            let kind = |piece: Piece| 6 * usize::from(piece.color() != us) + piece.role().index();
            features.sparse.extend(position.piece_at(square).map(|piece| self.index(kind(piece), square)));
        }
        features.sparse.extend(last.map(|last| self.index(12, last.destination())));
        features
    }

    fn describe_move(&self, mv: Move, worth: Worth) -> Features {
        let (from, to, after) = (mv.from(), mv.destination(), self.position.after(mv));
        let piece = self.position.piece_at(from).unwrap_or(Piece::WhitePawn);
        let arrived = after.piece_at(to).unwrap_or(piece);
        let reach = [
            attacks::piece(piece, from, self.position.occupied()),
            attacks::piece(arrived, to, after.occupied()),
        ];
        let step = Step { mv, piece, from, to, after, reach };

        let role = piece.role().index();
        let sparse = vec![self.index(role, to), self.index(6 + role, from)];
        let mut features = Features { dense: Vec::with_capacity(128), sparse };
        self.kind(&step, &mut features);
        self.geometry(&step, &mut features);
        self.safety(&step, &mut features);
        self.aggression(&step, &mut features);
        self.structure(&step, &mut features);
        self.sequel(&step, &mut features);
        self.value(worth, &mut features);
        features
    }

    /// The piece, and what it takes.
    fn kind(&self, step: &Step, features: &mut Features) {
        let Step { mv, piece, from, to, ref after, .. } = *step;
        let taken = self.position.captured_role(mv);
        let gain = exchange(self.position, mv);
        features.flags(Role::ALL.map(|role| piece.role() == role));
        features.flags(TAKEABLE.map(|role| taken == Some(role)));
        features.flags([
            mv.is_capture(),
            mv.is_castling(),
            mv.promotion() == Some(Role::Queen),
            mv.promotion().is_some_and(|role| role != Role::Queen),
            after.in_check(),
            (after.checkers() & !to.bitboard()).any(),
            after.is_checkmate(),
            gain < 0,
            gain > 0,
            gain > 0 && gain == self.ours.gain,
            self.ours.trades.contains(to),
            !mv.is_castling()
                && (self.position.castling_rooks() & !after.castling_rooks() & !to.bitboard()).any(),
            is_pinned(self.position, from, self.us),
        ]);
        features.numbers([squash(gain, 3)]);
    }

    /// Which way it goes, and how far.
    fn geometry(&self, step: &Step, features: &mut Features) {
        let Step { from, to, reach, ref after, .. } = *step;
        let rank = |square: Square| square.relative_to(self.us).rank().index() as f32;
        let (our_king, their_king) = (self.position.king(self.us), self.position.king(!self.us));
        let nearer = |target: Square| (from.distance(target) as f32 - to.distance(target) as f32) / 3.0;
        let free = |reach: Bitboard| (reach & !after.by_color(self.us)).count() as f32 / 8.0;
        let round_king = |reach: Bitboard| (reach & attacks::king(their_king)).count() as f32 / 2.0;
        let nearest_pawn = |square: Square| {
            let pawns = self.position.pieces(!self.us, Role::Pawn).into_iter();
            pawns.map(|pawn| pawn.distance(square)).min().unwrap_or(0) as f32
        };
        features.numbers([
            (rank(to) - rank(from)) / 4.0,
            f32::from(rank(to) < rank(from)),
            from.distance(to) as f32 / 4.0,
            to.distance(their_king) as f32 / 4.0 - 1.0,
            to.distance(our_king) as f32 / 4.0 - 1.0,
            nearer(their_king),
            nearer(our_king),
            (nearest_pawn(from) - nearest_pawn(to)) / 2.0,
            free(reach[0]),
            free(reach[1]),
            round_king(reach[0]),
            round_king(reach[1]),
        ]);
    }

    /// The threats that it meets, leaves and allows.
    fn safety(&self, step: &Step, features: &mut Features) {
        let Step { piece, from, to, reach, ref after, .. } = *step;
        for (position, square) in [(self.position, from), (after, to)] {
            let attackers = position.attackers_to(square, position.occupied());
            let (friends, foes) =
                (attackers & position.by_color(self.us), attackers & position.by_color(!self.us));
            let is_cheaper = |role: &Role| role.value() < piece.role().value();
            let by_cheaper =
                TAKEABLE.into_iter().filter(is_cheaper).any(|role| (foes & position.by_role(role)).any());
            features.flags([foes.any(), by_cheaper, (friends & position.by_role(Role::Pawn)).any()]);
            features.numbers([squash(friends.count() as i32, 1), squash(foes.count() as i32, 2)]);
        }
        let (before, replies) = (self.theirs, Threats::of(after));
        let newly_guarded = reach[1] & !reach[0] & after.by_color(self.us);
        let is_backward =
            |reply: Move| reply.to().relative_to(self.us).rank() > reply.from().relative_to(self.us).rank();
        features.flags([
            before.targets.contains(from),
            before.best.is_some_and(|threat| threat.to() == from),
            before.best.is_some_and(|threat| threat.from() == to),
            before.best.is_some_and(|threat| attacks::between(threat.from(), threat.to()).contains(to)),
            before.trades.contains(from),
            (newly_guarded & before.targets).any(),
            (newly_guarded & before.trades).any(),
            replies.targets.contains(to),
            replies.trades.contains(to),
            (replies.targets & before.targets).any(),
            (replies.targets & !before.targets & !to.bitboard()).any(),
            replies.best.is_some_and(|reply| self.theirs_before.targets.contains(reply.to())),
            replies.best.is_some_and(is_backward),
            replies.mates,
            is_pinned(after, to, self.us),
        ]);
        features.numbers([
            squash(replies.gain, 3),
            squash(before.gain - replies.gain, 2),
            replies.best.map_or(0.0, |reply| reply.from().distance(reply.to()) as f32 / 4.0),
            squash(replies.safe_checks - before.safe_checks, 1),
            squash(replies.moves - before.moves, 5),
        ]);
    }

    /// The threats that it makes.
    fn aggression(&self, step: &Step, features: &mut Features) {
        let Step { to, reach, ref after, .. } = *step;
        let (foes, occupied) = (after.by_color(!self.us), after.occupied());
        let attacked = reach[1] & !reach[0] & foes;
        let is_loose = |square: &Square| (after.attackers_to(*square, occupied) & foes).is_empty();
        let through =
            after.piece_at(to).map(|piece| attacks::piece(piece, to, occupied & !reach[1]) & !reach[1]);
        let lines_up_with = |role| (through.unwrap_or_default() & after.pieces(!self.us, role)).any();
        let threats = Threats::after_pass(after);
        let fresh = threats.targets & !self.ours.targets;
        features.flags(TAKEABLE.map(|role| (attacked & after.by_role(role)).any()));
        features.flags([
            attacked.into_iter().any(|square| is_loose(&square)),
            (reach[1] & foes & !after.by_role(Role::Pawn)).has_several(),
            lines_up_with(Role::King),
            lines_up_with(Role::Queen),
            fresh.any(),
            fresh.has_several(),
            (fresh & !reach[1]).any(),
            threats.mates,
        ]);
        features.numbers([
            squash(threats.gain, 3),
            squash(threats.gain - self.ours.gain, 2),
            squash(threats.safe_checks - self.ours.safe_checks, 1),
            squash(if after.in_check() { 0 } else { threats.moves - self.ours.moves }, 5),
        ]);
    }

    /// How it stands to the pawns.
    fn structure(&self, step: &Step, features: &mut Features) {
        let Step { piece, from, to, ref after, .. } = *step;
        let [our_pawns, their_pawns] = [self.us, !self.us].map(|color| after.pieces(color, Role::Pawn));
        let rank = |square: Square| square.relative_to(self.us).rank();
        let files_off = |square: Square| square.file().index().abs_diff(to.file().index());
        let stands_ahead =
            |files| their_pawns.into_iter().any(|pawn| rank(pawn) > rank(to) && files_off(pawn) == files);
        let has_pawn = |pawns: Bitboard, file: File| (pawns & file.bitboard() & !to.bitboard()).any();
        let is_pawn = piece.role() == Role::Pawn;
        features.flags([
            is_pawn && !stands_ahead(0) && !stands_ahead(1),
            !is_pawn && !stands_ahead(1),
            !has_pawn(our_pawns, to.file()),
            !has_pawn(their_pawns, to.file()),
            !has_pawn(our_pawns, from.file()),
            (attacks::pawn(self.us, to) & their_pawns).any(),
            (after.pieces(self.us, Role::Rook) & attacks::rook(to, after.occupied())).any(),
        ]);
    }

    /// How it follows from the last moves.
    fn sequel(&self, step: &Step, features: &mut Features) {
        let Step { mv, from, to, reach, ref after, .. } = *step;
        let (last, own) = (self.ago(1), self.ago(2));
        let nearness = |earlier: Option<Move>, square: Square| {
            earlier.map_or(0.0, |earlier| 1.0 - earlier.destination().distance(square) as f32 / 4.0)
        };
        let since_progress =
            self.game.positions().iter().rev().take(after.halfmove_clock().min(100) as usize);
        features.flags([
            last.is_some_and(|last| last.destination() == to),
            last.is_some_and(|last| last.destination() == to && last.is_capture()),
            last.is_some_and(|last| reach[1].contains(last.destination())),
            self.last_attacks.contains(from),
            self.last_attacks.contains(to),
            own.is_some_and(|own| own.destination() == from),
            own.is_some_and(|own| own.destination() == from && own.from() == to),
            own.is_some_and(|own| own.from() == to || attacks::between(from, to).contains(own.from())),
            own.is_some_and(|own| reach[1].contains(own.destination())),
            self.ago(4).is_some_and(|earlier| earlier.destination() == from),
            self.moves_before.as_ref().is_some_and(|moves| !moves.contains(&mv)),
            self.ours_before.targets.contains(to),
            self.ours_before.trades.contains(to),
            self.theirs_before.targets.contains(from),
            { since_progress }.any(|earlier| earlier.hash() == after.hash()),
        ]);
        features.numbers([nearness(last, to), nearness(last, from), nearness(own, to), nearness(own, from)]);
    }

    /// What the evaluation makes of it, beside the other moves.
    fn value(&self, worth: Worth, features: &mut Features) {
        let Worth { on_its_face, settled } = worth;
        let behind = self.best.settled - settled;
        let rank = self.worths.iter().filter(|other| other.settled > settled).count() as i32;
        features.numbers([
            2.0 * squash(behind, 50) - 1.0,
            2.0 * squash(behind, 250) - 1.0,
            4.0 * (chances(self.best.settled) - chances(settled)),
            2.0 * squash(rank, 3) - 1.0,
            2.0 * squash(settled - self.eval, 150),
            2.0 * squash(on_its_face - self.eval, 150),
            2.0 * squash(self.best.on_its_face - on_its_face, 150) - 1.0,
            squash(on_its_face - settled, 200),
        ]);
    }
}

const TAKEABLE: [Role; 5] = [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

/// Whether the piece on a square shields its king or queen from a bishop or rook, or its king from a queen.
fn is_pinned(position: &Position, square: Square, color: Color) -> bool {
    let occupied = position.occupied();
    let uncovered = |shielded: Square| {
        let attackers = position.attackers_to(shielded, occupied & !square.bitboard());
        attackers & !position.attackers_to(shielded, occupied) & position.by_color(!color)
    };
    let mut queens = position.pieces(color, Role::Queen).into_iter();
    uncovered(position.king(color)).any()
        || queens.any(|queen| (uncovered(queen) & !position.by_role(Role::Queen)).any())
}
