//! Whatever game the reader accepts is written as PGN that reads back as the same one game.

#![no_main]

use tabiya::unstable::notation::pgn::{Reader, Record};

fn read_back(record: &Record) -> Record {
    let text = record.to_string();
    let games = Reader::new(text.as_bytes()).collect::<Result<Vec<_>, _>>().expect(&text);
    let [game] = games.try_into().expect(&text);
    game
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for record in Reader::new(bytes).flatten() {
        let again = read_back(&record);
        assert_eq!(again.game(), record.game());
        assert_eq!(read_back(&again), again);
    }
});
