//! Engines that crash, hang, flood or will not start.

use crate::support::{Arena, FOOLS_MATE, duel_line, engine, side_by_side};

const MATE: &str = "0-1 {Black mates}";
/// Long enough for a sound engine on a loaded machine.
const SHORT_TIMEOUT: &str = "--timeout 3";

#[test]
fn a_crash_forfeits_with_its_status_and_stderr_and_the_engine_restarts() {
    for trigger in ["go@2", "ucinewgame"] {
        let arena = Arena::new();
        let crash = format!(
            "{trigger}:once crashed;warn {};warn assertion {{x}} failed;exit 7",
            "noise ".repeat(900)
        );
        let run = arena.duel(FOOLS_MATE, [&[&crash], &[]], "-games 2 -each stderr=errors.txt");
        run.ended(&["0-1 {White disconnects: exit ", MATE])
            .said(": 7; stderr: ")
            .said("noise assertion (x) failed}");
        run.said("A: time losses 0, crashes 1, stalls 0");
        assert!(run.endings()[0].len() < 500);
        assert_eq!(arena.tags("Termination"), ["abandoned", "normal"]);
        assert!(arena.read("games.pgn").contains("assertion (x) failed"));
        assert_eq!(arena.read("errors.txt").matches("noise").count(), 900);
    }
}

side_by_side! {
    every_wait_has_a_deadline:
    an_engine_still_silent_after_its_flag_is_killed,
    silence_in_a_search_with_no_clock_is_a_stall,
    silence_between_games_is_a_stall_and_not_a_draw,
    a_long_search_goes_on_while_the_engine_answers_isready_but_not_for_ever,
    an_engine_that_stops_reading_cannot_block_the_referee,
    a_wrong_path_or_program_is_an_error_before_game_one,
}

fn an_engine_still_silent_after_its_flag_is_killed() {
    let arena = Arena::new();
    let hanging = engine("A", FOOLS_MATE, &["go:once hung;warn stuck;hang"]);
    let line =
        format!("{hanging} tc=2 {} tc=600 -openings file=book.epd -rounds 1", engine("B", FOOLS_MATE, &[]));
    arena
        .run(&line)
        .ended(&["0-1 {White loses on time: no move came, killed by the referee; stderr: stuck}", MATE]);
}

fn silence_in_a_search_with_no_clock_is_a_stall() {
    let run =
        Arena::new().duel(FOOLS_MATE, [&["go:once hung;hang"], &[]], &format!("-games 2 {SHORT_TIMEOUT}"));
    run.ended(&["0-1 {White's connection stalls: killed by the referee}", MATE]).said("crashes 0, stalls 1");
}

fn silence_between_games_is_a_stall_and_not_a_draw() {
    Arena::new()
        .duel(FOOLS_MATE, [&[], &["ucinewgame:hang"]], SHORT_TIMEOUT)
        .ended(&["1-0 {Black's connection stalls"]);
}

fn a_long_search_goes_on_while_the_engine_answers_isready_but_not_for_ever() {
    let arena = Arena::new();
    let started = std::time::Instant::now();
    let run = arena.duel(FOOLS_MATE, [&["go:mute"], &[]], &format!("{SHORT_TIMEOUT} --move-timeout 4.5"));
    run.ended(&["0-1 {White's connection stalls"]);
    assert!(started.elapsed().as_secs_f64() >= 4.5 && arena.heard("A", "isready").len() > 2);
}

fn an_engine_that_stops_reading_cannot_block_the_referee() {
    let arena = Arena::new();
    let deaf = engine("A", "", &["uci:say uciok;hang"]);
    let options: String = (0..100).map(|i| format!(" option.O{i}={}", "x".repeat(2000))).collect();
    let line = format!("{deaf}{options} {} -each depth=1 {SHORT_TIMEOUT}", engine("B", "", &[]));
    arena.run(&line).refused("no `readyok` for its options");
}

fn a_wrong_path_or_program_is_an_error_before_game_one() {
    let arena = Arena::new();
    let with = |other: &str| {
        arena
            .run(&format!("{} {other} -each depth=1 -pgnout games.pgn {SHORT_TIMEOUT}", engine("A", "", &[])))
    };
    with("-engine cmd=./nowhere").refused("cannot start ./nowhere: no such program");
    with("-engine cmd=self dir=nowhere").refused("there is no folder nowhere");
    with("-engine cmd=./book.epd").refused("cannot start ./book.epd");
    with(&engine("B", "", &["start:warn usage: b FILE;exit 1"]))
        .refused("1; stderr: usage: b FILE) with no `uciok`");
    with(&engine("B", "", &["uci:say feature done=1;mute"])).refused("Is it a UCI engine?");
    assert!(!arena.path("games.pgn").exists());
}

#[test]
fn an_engine_that_cannot_restart_stops_the_match_with_nothing_made_up() {
    let arena = Arena::new();
    let run =
        arena.run(&duel_line(FOOLS_MATE, [&["start:again started;exit 1", "go:exit 1"], &[]], "-games 4"));
    run.ended(&["0-1 {White disconnects"]).said("Stopped after 1 of 4 games");
    assert!(
        run.code == Some(2) && run.err.contains("cannot start A") && run.err.contains("--resume"),
        "{run:?}"
    );
}

#[cfg(target_os = "linux")]
mod processes {
    use std::process::{Child, Stdio};

    use super::*;
    use crate::support::{Run, wait_until};

    fn is_alive(pid_line: &str) -> bool {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", &pid_line["pid ".len()..]));
        stat.is_ok_and(|stat| !stat.contains(") Z "))
    }

    fn no_survivors(arena: &Arena) {
        wait_until(|| {
            !["A", "B"].iter().flat_map(|name| arena.heard(name, "pid")).any(|line| is_alive(&line))
        });
    }

    fn start(arena: &Arena, line: &str) -> Child {
        arena.command(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    fn signal(child: &Child, signal: i32) {
        // SAFETY: the call takes no pointers.
        assert_eq!(unsafe { libc::kill(child.id() as i32, signal) }, 0);
    }

    /// A number from the `/proc` status of each of the referee's threads.
    fn status(child: &Child, field: &str) -> Vec<u64> {
        let tasks = std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap();
        let statuses =
            tasks.filter_map(|task| std::fs::read_to_string(task.ok()?.path().join("status")).ok());
        let number = |status: String| status.split_once(field)?.1.split_whitespace().next()?.parse().ok();
        statuses.filter_map(number).collect()
    }

    side_by_side! {
        unruly_engines_are_ended:
        ctrl_c_leaves_no_child_and_does_not_score_the_unfinished_game,
        an_engine_that_ignores_quit_is_killed_at_the_end,
        a_line_without_end_is_harmless,
        a_flood_of_scores_is_harmless,
        a_flood_of_replies_is_harmless,
    }

    fn ctrl_c_leaves_no_child_and_does_not_score_the_unfinished_game() {
        let arena = Arena::new();
        let stubborn = ["start:spawn", "go@1:hang", "quit:hang"];
        let referee =
            start(&arena, &duel_line(FOOLS_MATE, [&stubborn, &["quit:hang"]], "-games 2 -each tc=600"));
        wait_until(|| arena.heard("A", "go").len() == 3);
        signal(&referee, libc::SIGINT);
        let run = Run::from(referee.wait_with_output().unwrap());
        run.ended(&[MATE]).said("Stopped after 1 of 2 games");
        assert_eq!((run.code, arena.games().len(), arena.heard("A", "pid").len()), (Some(130), 1, 2));
        no_survivors(&arena);
    }

    #[test]
    fn a_match_under_nohup_outlives_its_terminal() {
        let arena = Arena::new();
        let referee = arena.command(&duel_line(FOOLS_MATE, [&["go:sleep 300"], &[]], ""));
        let mut nohup = std::process::Command::new("nohup");
        nohup.current_dir(arena.path("")).arg(referee.get_program()).args(referee.get_args());
        let referee = nohup.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        wait_until(|| !arena.heard("A", "go").is_empty());
        signal(&referee, libc::SIGHUP);
        Run::from(referee.wait_with_output().unwrap()).succeeded().ended(&[MATE]);
    }

    fn an_engine_that_ignores_quit_is_killed_at_the_end() {
        let arena = Arena::new();
        arena.duel(FOOLS_MATE, [&["quit:hang"]; 2], "").ended(&[MATE]);
        no_survivors(&arena);
    }

    #[test]
    fn the_referee_sleeps_while_an_engine_thinks_and_takes_it_along_when_killed() {
        let arena = Arena::new();
        let mut referee = start(&arena, &duel_line(FOOLS_MATE, [&["go:hang"], &[]], "-each tc=600"));
        wait_until(|| arena.heard("A", "go").len() == 1);
        wait_until(|| {
            let switches = || {
                [
                    status(&referee, "\nvoluntary_ctxt_switches:"),
                    status(&referee, "nonvoluntary_ctxt_switches:"),
                ]
            };
            let before = switches();
            std::thread::sleep(std::time::Duration::from_millis(500));
            before == switches() && !before[0].is_empty()
        });
        referee.kill().unwrap();
        referee.wait().unwrap();
        no_survivors(&arena);
    }

    fn a_line_without_end_is_harmless() {
        survives("babble");
    }

    fn a_flood_of_scores_is_harmless() {
        survives("flood info depth 1 score cp 1 pv e2e4");
    }

    fn a_flood_of_replies_is_harmless() {
        survives("flood readyok");
    }

    /// The flood must neither grow the referee nor stop the clock.
    fn survives(flood: &str) {
        let arena = Arena::new();
        let flooding = engine("A", FOOLS_MATE, &[&format!("go@0:{flood}")]);
        // B's long think in game 2 gives time to read the peak.
        let thinking = engine("B", FOOLS_MATE, &["go:hang"]);
        let referee = start(&arena, &format!("{flooding} tc=0.1 {thinking} tc=600 -openings file=book.epd"));
        wait_until(|| arena.heard("B", "go").len() == 1);
        let peak_kib = status(&referee, "VmHWM:")[0];
        signal(&referee, libc::SIGTERM);
        Run::from(referee.wait_with_output().unwrap()).ended(&["0-1 {White loses on time: no move came"]);
        assert!(peak_kib < 40_000, "{flood}: {peak_kib} KiB");
    }
}
