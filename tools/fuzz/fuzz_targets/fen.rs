//! Whatever position the FEN and EPD readers accept can be written back and played on.

#![no_main]

use tabiya::unstable::notation::{epd, fen, san};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for position in fen::parse(text).into_iter().chain(epd::parse(text).map(|epd| epd.position)) {
        assert_eq!(fen::parse(&fen::write(&position)), Ok(position));
        for &mv in position.legal_moves().iter() {
            assert_eq!(san::parse(&position, &san::write(&position, mv)), Ok(mv));
            let next = position.after(mv);
            assert_eq!(fen::parse(&fen::write(&next)).map(|read| read.hash()), Ok(next.hash()));
        }
    }
});
