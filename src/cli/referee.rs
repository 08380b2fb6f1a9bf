//! `tabiya referee`.

use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> anyhow::Result<ExitCode> {
    anyhow::bail!("referee is not built yet")
}

pub fn run_long_form(_: &[std::ffi::OsString]) -> Option<anyhow::Result<ExitCode>> {
    None
}
