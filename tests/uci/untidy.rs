//! Seeded property tests of the readers, on lines made of the protocol's words in any order.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tabiya::unstable::uci::server::Request;
use tabiya::unstable::uci::wire::{Command, Line, LineReader, Reply};

const HEADS: &str = "go|position|position startpos moves|position fen|setoption name|debug|info|info score|bestmove|id name|\
    option name x type spin|option name x type combo|option name x type check|option|genfens|bench|\u{feff}go|";
const WORDS: &str = "wtime btime winc binc movestogo movetime depth nodes mate infinite ponder searchmoves perft DEPTH \
    moves fen startpos name value on seldepth multipv score cp lowerbound wdl nps hashfull time currmove currmovenumber \
    pv string type default min max var true seed book <empty> (none) 0000 e2e4 e7e8q 8/8/8/8/8/8/8/8 w - \
    0 1 -1 +7 255 256 1.5 65536 999999999999 1000000000000 -99999999999999999999999";

fn line() -> impl Strategy<Value = String> {
    let pick =
        |choices: &'static str, separator| prop::sample::select(choices.split(separator).collect::<Vec<_>>());
    let word = prop_oneof![8 => pick(WORDS, ' ').prop_map(String::from), 1 => "\\PC{0,4}", 1 => any::<i64>().prop_map(|n| n.to_string())];
    let words = prop::collection::vec((pick(" | | |  |\t|\u{a0}|", '|'), word), 0..10);
    (pick(HEADS, '|'), words)
        .prop_map(|(head, words)| words.iter().fold(head.to_owned(), |line, (gap, word)| line + gap + word))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_command_that_is_read_survives_being_written(line in line()) {
        Request::parse(&Line::Text(line.clone()));
        if let Ok(command) = Command::parse(&line) {
            let written = command.to_string();
            prop_assert_eq!(Command::parse(&written).map(|again| again.to_string()), Ok(written));
        }
    }

    #[test]
    fn a_reply_that_is_read_survives_being_written(line in line()) {
        if let Some(reply) = Reply::parse(&line) {
            let written = reply.to_string();
            prop_assert_eq!(Reply::parse(&written).map(|again| again.to_string().trim().to_owned()), Some(written.trim().to_owned()));
        }
    }

    #[test]
    fn lines_are_bounded_and_whole(bytes in prop::collection::vec(prop::sample::select(&b"ab \r\n\0\xff"[..]), 0..60)) {
        for line in LineReader::with_limit(&bytes[..], 8) {
            let (Line::Text(text) | Line::TooLong(text)) = line;
            prop_assert!(text.chars().count() <= 8 && !text.contains(['\r', '\n']));
        }
    }
}
