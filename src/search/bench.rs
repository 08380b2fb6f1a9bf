//! The positions of `bench`. Its node count is a fingerprint of the search and the network.

/// The depth that takes a few seconds.
pub const DEFAULT_DEPTH: u32 = 17;

/// Openings, middlegames and endings, one of them Chess960.
pub const POSITIONS: &[&str] = &[
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r1bqk2r/2ppbppp/p1n2n2/1p2p3/4P3/1B3N2/PPPP1PPP/RNBQR1K1 b kq - 1 7",
    "rn1qkb1r/1p3ppp/p2pbn2/4p3/4P3/1NN1BP2/PPP3PP/R2QKB1R b KQkq - 0 8",
    "r1bq1rk1/pppnn1bp/3p2p1/3Ppp2/2P1P3/2N1BP2/PP2B1PP/R2QNRK1 b - - 0 11",
    "r1b1k2r/ppq1nppp/2n1p3/2ppP3/3P2Q1/P1P2N2/2P2PPP/R1B1KB1R w KQkq - 5 9",
    "r2q1rk1/pp1nbppp/2p1bn2/3p2B1/3P4/2NBPN2/PPQ2PPP/R4RK1 w - - 8 11",
    "2rq1rk1/pp1bppb1/3p1np1/4n2p/3NP2P/1BN1BP2/PPPQ2P1/2KR3R w - - 0 13",
    "r4rk1/1bq1bppp/p3pn2/1p6/3B4/1BN1Q2P/PP3PP1/2RR2K1 w - - 2 19",
    "3r1rk1/p4qpp/1pn1b3/2p1pp2/2P5/P1BP2P1/4QPBP/1R2R1K1 b - - 3 22",
    "2r3k1/5pp1/p2q3p/1p1n4/3P4/PB3Q1P/1P3PP1/4R1K1 w - - 1 29",
    "6k1/1q3p1p/4p1p1/3pP3/1p1P1Q1P/1P4P1/5PK1/8 w - - 4 41",
    "8/5pk1/R5p1/7p/P6P/r5P1/5PK1/8 b - - 2 44",
    "8/3k1p2/1p2p1p1/p2nP2p/P1K2P1P/1P4P1/3B4/8 w - - 6 47",
    "8/1p3k2/p1p3p1/2P2p1p/1P3P1P/P3K1P1/8/8 w - - 0 38",
    "8/8/2k2b2/5r2/2P5/1K2R3/3N4/8 w - - 10 62",
    "1rkrb1qb/ppp1pp1p/2nn2p1/3p4/3P4/2NN1P2/PPP1P1PP/1RKRB1QB w DBdb - 2 5",
];
