//! Finding and starting an engine's program.

use std::env;
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};
use std::process::{Child, Command, Stdio};

use super::os;

/// Where Debian and its kin install engines. Root's `PATH` lacks it.
const GAMES_FOLDER: &str = "/usr/games";

/// How to start an engine.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Launch {
    /// A path or the name of a program. If no file has the whole of it for a name, it is taken for
    /// a command line, such as `gnuchess --uci`.
    pub command: PathBuf,
    /// Arguments for the program.
    pub args: Vec<String>,
    /// The folder to run in, which is also the first place to look for the program.
    pub dir: Option<PathBuf>,
    /// A file to append the engine's standard error to.
    pub stderr: Option<PathBuf>,
}

impl Launch {
    pub(super) fn spawn(&self) -> io::Result<Child> {
        if let Some(dir) = self.dir.as_ref().filter(|dir| !dir.is_dir()) {
            return Err(io::Error::new(ErrorKind::NotFound, format!("there is no folder {}", dir.display())));
        }
        let mut command =
            self.resolve().ok_or_else(|| io::Error::new(ErrorKind::NotFound, "no such program"))?;
        command.args(&self.args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(dir) = &self.dir {
            command.current_dir(dir);
        }
        os::tie_to_this_thread(&mut command);
        command.spawn().map_err(|error| {
            let program = Path::new(command.get_program());
            let problem = match is_executable(program) {
                true => format!("{}: {error}", program.display()),
                false => format!("{} is not executable", program.display()),
            };
            io::Error::new(error.kind(), problem)
        })
    }

    fn resolve(&self) -> Option<Command> {
        if let Some(program) = self.find(&self.command) {
            return Some(Command::new(program));
        }
        let words = shlex::split(self.command.to_str()?)?;
        let (program, args) = words.split_first()?;
        let mut command = Command::new(self.find(Path::new(program))?);
        command.args(args);
        Some(command)
    }

    fn find(&self, program: &Path) -> Option<PathBuf> {
        let mut folders: Vec<PathBuf> = self.dir.iter().cloned().chain([PathBuf::new()]).collect();
        if program.components().count() == 1 {
            folders.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
            folders.push(GAMES_FOLDER.into());
        }
        let candidates = folders.iter().flat_map(|folder| {
            let plain = folder.join(program);
            let mut suffixed = plain.clone().into_os_string();
            suffixed.push(env::consts::EXE_SUFFIX);
            [plain, suffixed.into()]
        });
        let files: Vec<_> = candidates.filter(|candidate| candidate.is_file()).collect();
        // A file that cannot run is taken only so that the error can name it.
        let file = files.iter().find(|file| is_executable(file)).or(files.first())?;
        // An absolute path means the same program after the child has changed folder.
        path::absolute(file).ok()
    }
}

#[cfg(unix)]
fn is_executable(file: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    file.metadata().is_ok_and(|metadata| metadata.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_executable(_file: &Path) -> bool {
    true
}
