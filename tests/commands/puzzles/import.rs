//! `tabiya puzzles import`, and picking from what it stored.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::ops::RangeInclusive;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use tabiya::unstable::puzzles::{Collection, Filter, shipped};
use tempfile::tempdir;

use super::{FORK, MATE, puzzles};
use crate::run::{Outcome, tabiya};

const HEADER: &str = "PuzzleId,FEN,Moves,Rating,Themes\n";
/// No shipped puzzle is rated so high.
const ABOVE_SHIPPED: RangeInclusive<u16> = 3001..=4000;

fn import(folder: &Path, file: impl Into<Vec<u8>>) -> Outcome {
    tabiya(
        &format!("puzzles import - --data-dir {}", shlex::try_quote(folder.to_str().unwrap()).unwrap()),
        file,
    )
}

fn filter(ratings: RangeInclusive<u16>, theme: &str) -> Filter {
    Filter { ratings, theme: (!theme.is_empty()).then(|| theme.parse().unwrap()) }
}

fn count(folder: &Path) -> u64 {
    Collection::new(folder).count(&filter(ABOVE_SHIPPED, "")).unwrap()
}

/// How often each id comes in so many picks.
fn picks(folder: &Path, filter: &Filter, times: u32) -> HashMap<String, u32> {
    let (collection, mut rng, mut seen) =
        (Collection::new(folder), ChaCha8Rng::seed_from_u64(1), HashMap::new());
    for puzzle in (0..times).filter_map(|_| collection.pick(filter, &mut rng).unwrap()) {
        *seen.entry(puzzle.id().to_owned()).or_default() += 1;
    }
    seen
}

fn forks(count: u32) -> String {
    (0..count).map(|number| format!("f{number},{FORK},3500,fork\n")).collect()
}

/// An import that waits for more input. It has begun to store, since a pipe holds far less than it was sent.
fn unfinished_import(folder: &Path) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tabiya"));
    command.args(["puzzles", "import", "-", "--data-dir"]).arg(folder);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(format!("{HEADER}{}", forks(20_000)).as_bytes()).unwrap();
    child
}

#[test]
fn lichess_download_is_taken_packed_with_its_ids_ratings_and_known_themes() {
    let file = format!(
        "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags\n\
         00a'1,{MATE},3100,75,90,12,crushing mateIn2 short,https://example.org/1#60,\n\
         00A'1,{FORK},3200,75,90,12,,,\n"
    );
    let folder = tempdir().unwrap();
    let data = folder.path().join("new folder");
    let collection = Collection::new(&data);
    assert!(collection.find("00a'1").unwrap().is_none() && !data.exists());

    let run = import(&data, compress_to_vec(file.as_bytes(), CompressionLevel::Fastest));
    assert!(
        run.code == 0 && run.out.starts_with("Puzzles: 2, of which new: 2. Bad rows: 0.\n"),
        "{}",
        run.errors
    );
    let row = |id| {
        let puzzle = collection.find(id).unwrap().unwrap();
        format!("{},{},{},{}", puzzle.fen(), puzzle.moves_text(), puzzle.rating(), puzzle.themes())
    };
    assert_eq!(row("00a'1"), format!("{MATE},3100,mateIn2 short"));
    assert_eq!(row("00A'1"), format!("{FORK},3200,endgame fork short"));
}

#[test]
fn bad_rows_are_named_and_a_second_import_adds_and_replaces() {
    let folder = tempdir().unwrap();
    let long = "i".repeat(65);
    let file =
        format!("{HEADER}a,{MATE},3100.0,\nb,{MATE},hard,\nc,{MATE},4001,\n{long},{MATE},900,\ne,{MATE}");
    let run = import(folder.path(), file);
    assert!(run.code == 1 && run.out.starts_with("Puzzles: 1, of which new: 1. Bad rows: 4."), "{}", run.out);
    for cause in
        ["3: Rating: 'hard'", "4: Rating: '4001'", "5: PuzzleId", "6: the row ends before the column Rating"]
    {
        assert!(run.errors.contains(&format!("standard input: line {cause}")), "{}", run.errors);
    }

    let run = import(folder.path(), format!("{HEADER}a,{FORK},3900,fork\nb,{MATE},3100,mate\n,{FORK},,\n"));
    assert!(
        run.out.starts_with("Puzzles: 3, of which new: 2.") && run.out.ends_with(": 3.\n"),
        "{}",
        run.out
    );
    assert_eq!(Vec::from_iter(picks(folder.path(), &filter(3100..=3100, ""), 9).keys()), ["b"]);
    assert_eq!(Vec::from_iter(picks(folder.path(), &filter(ABOVE_SHIPPED, "fork"), 9).keys()), ["a"]);
    let [unlabelled] = puzzles(&format!("FEN,Moves\n{FORK}")).try_into().unwrap();
    assert_eq!(
        Collection::new(folder.path()).find(unlabelled.id()).unwrap().unwrap().rating(),
        unlabelled.rating()
    );
}

#[test]
fn picks_are_even_over_what_matches_among_shipped_and_imported() {
    let folder = tempdir().unwrap();
    let ours = &shipped::all()[0];
    let rating = ours.rating();
    let mate = |id, rating| format!("{id},{MATE},{rating},mate\n");
    // So many of one rating lie on several shelves.
    let rows =
        [HEADER.into(), mate("a", 3500), forks(9000), mate("b", 3500), mate("c", 3501), mate("d", 3502)];
    assert_eq!(import(folder.path(), rows.concat() + &mate("e", rating)).code, 0);

    let seen = picks(folder.path(), &filter(3500..=3501, "mate"), 300);
    assert!(seen.len() == 3 && ["a", "b", "c"].iter().all(|&id| (70..130).contains(&seen[id])), "{seen:?}");
    assert!(picks(folder.path(), &filter(ABOVE_SHIPPED, "pin"), 3).is_empty());
    assert_eq!(count(folder.path()), 9004);

    let both = filter(rating..=rating, "");
    let matches = 1 + shipped::all().iter().filter(|entry| entry.rating() == rating).count();
    assert_eq!(Collection::new(folder.path()).count(&both).unwrap(), matches as u64);
    let seen = picks(folder.path(), &both, 20 * matches as u32);
    assert!(seen.len() == matches && seen.contains_key("e") && seen.contains_key(ours.id()), "{seen:?}");
}

#[test]
fn an_import_that_fails_or_is_killed_changes_nothing_and_holds_up_no_pick() {
    let folder = tempdir().unwrap();
    import(folder.path(), format!("{HEADER}f1,{MATE},3100,mate\n"));
    let is_as_before = || {
        let first = Collection::new(folder.path()).find("f1").unwrap().unwrap();
        (count(folder.path()), first.rating()) == (1, 3100)
    };

    let packed = compress_to_vec(format!("{HEADER}{}", forks(5000)).as_bytes(), CompressionLevel::Fastest);
    import(folder.path(), &packed[..packed.len() - 20]).assert_refused("damaged or cut short");
    import(folder.path(), format!("{HEADER}x,y,z\n")).assert_refused("nothing was imported");
    assert!(is_as_before());

    let mut running = unfinished_import(folder.path());
    assert!(is_as_before());
    import(folder.path(), format!("{HEADER}{}", forks(2))).assert_refused("another import is running");
    running.kill().unwrap();
    running.wait().unwrap();
    assert!(is_as_before());

    assert_eq!(import(folder.path(), format!("{HEADER}{}", forks(2))).code, 0);
    assert_eq!(count(folder.path()), 2);
}

#[test]
fn it_works_beside_the_server_in_the_same_folder() {
    let folder = tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_tabiya"));
    command.args(["play", "--no-open", "--listen", "127.0.0.1:0", "--data-dir"]).arg(folder.path());
    let mut server = command.stdout(Stdio::piped()).spawn().unwrap();
    let greeting = BufReader::new(server.stdout.as_mut().unwrap()).lines().next();
    let run = import(folder.path(), format!("{HEADER}{}", forks(2)));
    server.kill().unwrap();
    server.wait().unwrap();
    assert!(greeting.unwrap().unwrap().starts_with("Play at"));
    assert_eq!((run.code, count(folder.path())), (0, 2));
}

#[test]
fn a_file_of_format_1_opens_and_a_newer_or_foreign_one_is_left_alone() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("puzzles.sqlite3");
    let change = |sql| rusqlite::Connection::open(&path).unwrap().execute_batch(sql).unwrap();
    change(include_str!("fixtures/v1.sql"));
    let collection = Collection::new(folder.path());
    let themes = |id| collection.find(id).unwrap().unwrap().themes().to_string();
    assert_eq!(themes("mate1"), "backRankMate endgame mate mateIn2 short");
    assert_eq!(themes("fork1"), "fork veryLong");
    assert_eq!(Vec::from_iter(picks(folder.path(), &filter(ABOVE_SHIPPED, "fork"), 5).keys()), ["fork1"]);
    assert!(import(folder.path(), format!("{HEADER}{}", forks(1))).out.ends_with(": 3.\n"));

    for (sql, cause) in [
        ("PRAGMA user_version = 2", "puzzles.sqlite3: it has format 2, from a newer Tabiya"),
        ("PRAGMA application_id = 7", "puzzles.sqlite3: it belongs to another program"),
    ] {
        change(sql);
        let before = std::fs::read(&path).unwrap();
        import(folder.path(), format!("{HEADER}{}", forks(3))).assert_refused(cause);
        assert!(collection.find("mate1").unwrap_err().to_string().contains(cause));
        assert!(std::fs::read(&path).unwrap() == before);
    }
}
