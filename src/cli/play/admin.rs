//! The commands for whoever runs a server.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::bail;

use crate::notation::text::printable;
use crate::play::{Admin, PlayerEntry};

/// A longer list of faults or namesakes would bury the message.
const MOST_SHOWN: usize = 20;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the players
    Players {
        /// Only those whose name holds this, in any case
        text: Option<String>,
    },
    /// Give a player another name, in their past games too
    Rename {
        /// The player's id or name
        player: String,
        /// The new name
        name: String,
    },
    /// Remove a player; their opponents keep their games and ratings
    Remove {
        /// The player's id or name
        player: String,
        /// Do it. Without this, it only says who would be removed
        #[arg(long)]
        yes: bool,
    },
    /// Copy all the data to a new folder, which --data-dir can serve
    Backup {
        /// The folder to make
        folder: PathBuf,
    },
    /// Replay every rated game, and compare the stored ratings and points
    Check,
}

pub fn run(command: Command, data_dir: &Path) -> anyhow::Result<ExitCode> {
    let (admin, mut out) = (Admin::open(data_dir)?, BufWriter::new(io::stdout().lock()));
    let mut code = ExitCode::SUCCESS;
    match command {
        Command::Players { text } => list(&admin, &text.unwrap_or_default(), &mut out)?,
        Command::Rename { player, name } => {
            let player = find(&admin, &player)?;
            let name = admin.rename(player.id, &name)?;
            writeln!(out, "Renamed {} to {name}.", described(&player))?;
        }
        Command::Remove { player, yes } => {
            let player = find(&admin, &player)?;
            if !yes {
                bail!("this would remove {} for good; add --yes to do it", described(&player));
            }
            admin.remove(player.id)?;
            writeln!(out, "Removed {}.", described(&player))?;
        }
        Command::Backup { folder } => {
            admin.back_up(&folder)?;
            writeln!(out, "Backed up to {}.", folder.display())?;
        }
        Command::Check => {
            let audit = admin.audit()?;
            audit.faults.iter().take(MOST_SHOWN).try_for_each(|fault| writeln!(out, "{fault}"))?;
            writeln!(out, "Rated games replayed: {}. Faults: {}.", audit.games, audit.faults.len())?;
            code = ExitCode::from(u8::from(!audit.faults.is_empty()));
        }
    }
    out.flush()?;
    Ok(code)
}

fn list(admin: &Admin, text: &str, out: &mut impl Write) -> anyhow::Result<()> {
    let (players, text) = (admin.players()?, text.to_lowercase());
    writeln!(out, "{:>7}  {:>11}  Name", "Id", "Rated games")?;
    for player in players.iter().filter(|player| name_of(player).to_lowercase().contains(&text)) {
        writeln!(out, "{:>7}  {:>11}  {}", player.id, player.rated_games, name_of(player))?;
    }
    Ok(())
}

/// A number is an id. A name must be one player's alone.
fn find(admin: &Admin, text: &str) -> anyhow::Result<PlayerEntry> {
    let (mut players, id) = (admin.players()?, text.parse::<i64>().ok());
    players.retain(|player| match id {
        Some(id) => player.id == id,
        None => [&player.name, &player.public_name].iter().any(|name| name.as_deref() == Some(text)),
    });
    match &players[..] {
        [] => bail!("there is no player {}; `tabiya play players` lists them", printable(text)),
        [player] => Ok(player.clone()),
        several => {
            let lines: Vec<_> = several.iter().take(MOST_SHOWN).map(described).collect();
            bail!("{} players have that name; give an id:\n  {}", several.len(), lines.join("\n  "))
        }
    }
}

fn name_of(player: &PlayerEntry) -> String {
    printable(player.public_name.as_deref().or(player.name.as_deref()).unwrap_or("(no name)"))
}

fn described(player: &PlayerEntry) -> String {
    format!("{} (id {}, rated games: {})", name_of(player), player.id, player.rated_games)
}
