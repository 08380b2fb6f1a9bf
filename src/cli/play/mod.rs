//! `tabiya play`.

mod admin;

use std::io::{self, ErrorKind, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, anyhow};

use super::forgive_closed_output;
use super::interrupt::on_interrupt;
use crate::play::{Config, Limits, PublicUrl, Server, StartError};

const EXAMPLES: &str = "\
Examples:
  tabiya play                                          Play on this computer
  tabiya play --listen 0.0.0.0:8064                    Let in friends on your network
  tabiya play --public-url https://chess.example.org   Serve from behind a proxy
  tabiya play rename 12 Ann                            Rename a player, even while it serves
  tabiya play backup club-copy                         Copy all the data, even while it serves";

/// Play in the browser, against the computer or a friend
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    command: Option<admin::Command>,
    /// The address and port to serve on
    #[arg(long, value_name = "ADDR:PORT", default_value = "127.0.0.1:8064", value_parser = parse_address)]
    listen: SocketAddr,
    /// Where games are kept [default: `tabiya` in the platform's data folder]
    #[arg(long, value_name = "DIR", global = true)]
    data_dir: Option<PathBuf>,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
    /// The address at which a proxy or a tunnel shows this server
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let data_dir = data_dir(args.data_dir)?;
    if let Some(command) = args.command {
        return admin::run(command, &data_dir).or_else(forgive_closed_output);
    }
    let config = Config {
        listen: args.listen,
        data_dir: data_dir.clone(),
        public_url: args.public_url,
        limits: Limits::default(),
    };
    let server = Server::start(config).map_err(with_advice)?;
    let stopper = server.stopper();
    on_interrupt(move || stopper.stop());

    let url = format!("http://{}/", server.local_address());
    say(&format!("Play at {url}"));
    if let Some(invite_url) = server.invite_url() {
        say(&format!("Friends reach it at {invite_url}"));
    }
    say(&format!("Games are kept in {}. Ctrl-C stops the server.", data_dir.display()));
    if !args.no_open && open::that_detached(&url).is_err() {
        say("No browser could be started; open the address yourself.");
    }
    server.run();
    Ok(ExitCode::SUCCESS)
}

/// The folder that `--data-dir` names, or else the usual one.
pub(super) fn data_dir(given: Option<PathBuf>) -> anyhow::Result<PathBuf> {
    let folder = given.or_else(|| Some(dirs::data_local_dir()?.join("tabiya")));
    folder.context("this system names no data folder; give one with --data-dir")
}

/// The games go on even when nobody reads the terminal.
fn say(line: &str) {
    let _ = writeln!(io::stdout(), "{line}");
}

fn with_advice(error: StartError) -> anyhow::Error {
    match &error {
        StartError::Listen(_, cause) if cause.kind() == ErrorKind::AddrInUse => {
            anyhow!("{error}\nIf Tabiya is not already running there, choose another port with --listen.")
        }
        _ => error.into(),
    }
}

fn parse_address(text: &str) -> Result<SocketAddr, &'static str> {
    let on_localhost = || Some((Ipv4Addr::LOCALHOST, text.strip_prefix("localhost:")?.parse().ok()?).into());
    text.parse().ok().or_else(on_localhost).ok_or("expected an IP address and a port, such as 0.0.0.0:8064")
}
