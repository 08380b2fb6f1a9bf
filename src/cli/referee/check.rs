//! `--check`: prints the examination of an engine.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use serde_json::json;

use super::common::{Common, entrant};
use super::short::log_to_file;
use super::{INTERRUPTED, json, screen, signals};
use crate::referee::check::{Finding, Grade, examine};
use crate::referee::{MatchError, Settings};
use crate::uci::client::Supervision;

pub fn run(engine: &str, log: Option<&Path>, common: &Common) -> Result<ExitCode> {
    let entrant = entrant(engine)?;
    ensure!(entrant.options.is_empty(), "--check sets no options, so it takes no level: use --check self");
    let supervision = Supervision {
        timeout: common.timeout.unwrap_or(Settings::TIMEOUT),
        interrupt: signals::interrupt()?,
        log: log.map(log_to_file).transpose()?,
    };
    let mut grades = Vec::new();
    let outcome = examine(&entrant.launch, &supervision, &mut |finding| {
        grades.push(finding.grade);
        if common.json { json::emit("check", [json!(finding)]) } else { screen::say(&line(&finding)) }
    });
    match outcome {
        Err(MatchError::Interrupted) => return Ok(INTERRUPTED.into()),
        outcome => outcome?,
    }

    let count = |wanted| grades.iter().filter(|&&grade| grade == wanted).count();
    let [passed, warnings, failures] = [Grade::Pass, Grade::Warning, Grade::Failure].map(count);
    if common.json {
        json::emit(
            "check_finished",
            [json!({ "passed": passed, "warnings": warnings, "failures": failures })],
        );
    } else {
        screen::say(&format!("\nPassed: {passed}, warnings: {warnings}, failures: {failures}"));
    }
    Ok(if failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn line(Finding { rule, grade, detail }: &Finding) -> String {
    let mark = match grade {
        Grade::Pass => return format!("ok    {rule}"),
        Grade::Warning => "warn",
        Grade::Failure => "FAIL",
        Grade::Skipped => "skip",
    };
    format!("{mark}  {rule}\n        {detail}")
}
