use std::sync::Arc;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tabiya::unstable::chess::{Piece, Position, Setup, Square};
use tabiya::unstable::cpu::{self, Isa};
use tabiya::unstable::eval::features::View;
use tabiya::unstable::eval::{self, Evaluator, Kernels, Network, NetworkError, Weights};
use tabiya::unstable::notation::fen;
use tabiya::unstable::search::bench;

const EMBEDDED: &[u8] = include_bytes!("../../src/eval/tabiya.nnue");
const VERSION_1: &[u8] = include_bytes!("network-v1.nnue");

/// The network's definition, with no increments, caches or vectors.
fn recomputed(weights: &Weights, position: &Position) -> i32 {
    let head = (position.occupied().count() as usize - 1) * weights.output_buckets / 32;
    let mut sum = 0;
    for (half, side) in [position.side_to_move(), !position.side_to_move()].into_iter().enumerate() {
        let view = View::new(side, position.king(side), &weights.king_buckets);
        let rows: Vec<_> = position
            .occupied()
            .into_iter()
            .map(|square| view.row(position.piece_at(square).unwrap(), square))
            .collect();
        for unit in 0..weights.hidden {
            let inputs =
                rows.iter().map(|row| i64::from(weights.feature_weights[row * weights.hidden + unit]));
            let active = (inputs.sum::<i64>() + i64::from(weights.feature_biases[unit])).clamp(0, 255);
            sum += active
                * active
                * i64::from(weights.output_weights[(2 * head + half) * weights.hidden + unit]);
        }
    }
    ((sum / 255 + i64::from(weights.output_biases[head])) * i64::from(weights.scale) / (255 * 64)) as i32
}

/// Wanders down and up the tree, evaluating only now and then, as a search does.
fn assert_incremental_equals_recomputed(cpu: impl Kernels) {
    let weights = Weights::from_bytes(EMBEDDED).unwrap();
    let mut evaluator = Evaluator::new(Arc::new(Network::from_bytes(EMBEDDED).unwrap()), 400);
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for start in bench::POSITIONS {
        let mut line = vec![fen::parse(start).unwrap()];
        evaluator.reset();
        for _ in 0..400 {
            let position = *line.last().unwrap();
            if random.random_bool(0.3) {
                assert_eq!(
                    evaluator.network_output(cpu, &position),
                    recomputed(&weights, &position),
                    "{}",
                    fen::write(&position)
                );
            }
            let moves = position.legal_moves();
            let rare =
                moves.iter().find(|mv| mv.is_castling() || mv.is_en_passant() || mv.promotion().is_some());
            match rare.filter(|_| random.random_bool(0.5)).or(moves.choose(&mut random)) {
                Some(&mv) if line.len() == 1 || random.random_bool(0.6) => {
                    evaluator.push(&position.change_of(mv));
                    line.push(position.after(mv));
                }
                _ => {
                    evaluator.pop();
                    line.pop();
                }
            }
        }
    }
}

#[test]
fn every_kernel_updates_to_the_recomputed_value() {
    for isa in Isa::available() {
        match isa {
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2 => assert_incremental_equals_recomputed(cpu::Avx2::detect().unwrap()),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512 => assert_incremental_equals_recomputed(cpu::Avx512::detect().unwrap()),
            #[cfg(target_arch = "aarch64")]
            Isa::Neon => assert_incremental_equals_recomputed(cpu::Neon::detect().unwrap()),
            _ => assert_incremental_equals_recomputed(cpu::Baseline),
        }
        println!("checked the {} kernel", isa.name());
    }
}

#[test]
fn swapping_the_colours_changes_nothing() {
    for text in bench::POSITIONS {
        let position = fen::parse(text).unwrap();
        let opposite = |square: Square| position.piece_at(Square::ALL[square.index() ^ 56]);
        let squares =
            Square::ALL.map(|square| opposite(square).map(|piece| Piece::new(!piece.color(), piece.role())));
        let swapped = Setup { squares, side_to_move: !position.side_to_move(), ..Setup::default() };
        let evaluate = |position| eval::evaluate(&Network::embedded(), position);
        assert_eq!(evaluate(&position), evaluate(&swapped.position().unwrap()), "{text}");
    }
}

#[test]
fn a_file_of_version_1_opens_whole() {
    assert_eq!(Weights::from_bytes(VERSION_1).unwrap().to_bytes(), VERSION_1);
    let mut evaluator = Evaluator::new(Arc::new(Network::from_bytes(VERSION_1).unwrap()), 0);
    assert_eq!(evaluator.network_output(cpu::Baseline, &fen::parse(bench::POSITIONS[9]).unwrap()), 536);
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let with_byte = |at: usize, byte: u8| {
        let mut bytes = VERSION_1.to_vec();
        bytes[at] = byte;
        Network::from_bytes(&bytes).unwrap_err()
    };
    assert_eq!(with_byte(0, b'X'), NetworkError::NotANetwork);
    assert_eq!(with_byte(8, 2), NetworkError::UnknownVersion(2));
    assert!(matches!(with_byte(15, 0xFF), NetworkError::Shape(_)));
    assert_eq!(with_byte(5000, !VERSION_1[5000]), NetworkError::Checksum);
    let cut = NetworkError::Length { found: 100, needed: VERSION_1.len() };
    assert_eq!(Network::from_bytes(&VERSION_1[..100]).unwrap_err(), cut);
    assert_eq!(Network::from_bytes(&[]).unwrap_err(), NetworkError::NotANetwork);
}
