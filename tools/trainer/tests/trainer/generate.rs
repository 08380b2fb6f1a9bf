use std::fs;
use std::io::Write;
use std::path::Path;

use crate::{FIXTURE, assert_refused, read, run};

/// A file in the teacher's format whose weights are all zero.
fn write_blank_teacher(folder: &Path) {
    let head = 4 + 16 * (4 + 1024) + 32 * (4 + 32) + 4 + 32;
    let mut file = fs::File::create(folder.join("teacher.nnue")).unwrap();
    file.write_all(&0x7AF3_2F20_u32.to_le_bytes()).unwrap();
    file.set_len(12 + 4 + 2048 + 22_528 * (2048 + 32) + 8 * head).unwrap();
}

#[test]
fn a_second_run_makes_only_the_missing_shard_and_makes_it_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    write_blank_teacher(folder);
    let command = "generate data --teacher teacher.nnue --positions 250 --shard-size 100";
    run(folder, &format!("{command} --threads 2"));
    assert!(run(folder, "inspect data").starts_with("250 positions, 0% with a game result"));
    let second = read(folder, "data/1-00001.shard");
    assert_ne!(second, read(folder, "data/1-00000.shard"));

    fs::remove_file(folder.join("data/1-00001.shard")).unwrap();
    assert_eq!(run(folder, command).matches("wrote").count(), 1);
    assert_eq!(read(folder, "data/1-00001.shard"), second);
}

#[test]
fn search_labels_need_no_teacher_and_carry_results() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    // As Windows saves it.
    fs::write(folder.join("book.epd"), "\u{feff}8/p3k3/8/8/8/8/PPP1K3/8 w - -\r\n\r\n").unwrap();
    run(folder, "generate data --label search --nodes 50 --positions 60 --book book.epd --book-share 1");
    let summary = run(folder, "inspect data");
    assert!(summary.starts_with("60 positions, 100% with a game result"), "{summary}");
    assert!(summary.contains(" 9+  0.0%") && summary.contains("29+  0.0%"), "{summary}");
}

#[test]
fn a_version_1_shard_is_read() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(FIXTURE, folder.path().join("old.shard")).unwrap();
    assert_eq!(run(folder.path(), "inspect old.shard"), include_str!("../fixtures/version-1.summary"));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let mut shard = fs::read(FIXTURE).unwrap();
    fs::write(folder.join("cut"), &shard[..1000]).unwrap();
    shard[32..40].fill(0xFF);
    fs::write(folder.join("damaged"), &shard).unwrap();
    shard[16] = 2;
    fs::write(folder.join("newer"), &shard).unwrap();
    fs::write(folder.join("book"), "4k3/8/8/8/8/8/4P3/4K3 w - -\nnonsense\n").unwrap();
    fs::write(folder.join("over"), "7k/5Q2/6K1/8/8/8/8/8 b - -\n").unwrap();
    for (arguments, cause) in [
        ("generate data --positions 10", "--teacher"),
        ("generate data --positions 0 --label search", "a positive count"),
        ("generate data --positions 10 --teacher book", "cannot read book as the network of Stockfish"),
        ("generate data --positions 10 --label search --network book", "not a Tabiya network"),
        ("generate data --positions 10 --label search --book book", "cannot read book: line 2"),
        ("generate data --positions 10 --label search --book over", "no position to play from"),
        ("inspect .", "holds no shards"),
        ("inspect book", "it is not a shard"),
        ("inspect cut", "it holds 30 of its 1024 records"),
        ("inspect damaged", "a record is damaged"),
        ("inspect newer", "version 2, not 1"),
    ] {
        assert_refused(folder, arguments, cause);
    }
}
