//! The one guard on what the programs overwrite. Every input is read through it, and it is asked about every output.
//!
//! An output never replaces a file that the program has read, by any name or link, unless it is that file's successor
//! and holds all that the file did.

use std::fs::{self, Metadata};
use std::io;
use std::path::Path;

use parking_lot::Mutex;

use super::Failure;
use crate::files::{read_capped, read_capped_from};

/// What two names of one file have in common.
#[cfg(unix)]
type Identity = (u64, u64);
#[cfg(not(unix))]
type Identity = std::path::PathBuf;

static INPUTS: Mutex<Vec<Identity>> = Mutex::new(Vec::new());

/// `None` for a pipe or a device, which writing does not destroy.
#[cfg(unix)]
fn identity(path: &Path) -> Option<Identity> {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;
    // The shell may have given a file as standard input.
    let metadata = match path == "-" {
        true => {
            io::stdin().as_fd().try_clone_to_owned().and_then(|it| fs::File::from(it).metadata())
        }
        false => fs::metadata(path),
    };
    metadata.ok().filter(Metadata::is_file).map(|it| (it.dev(), it.ino()))
}

#[cfg(not(unix))]
fn identity(path: &Path) -> Option<Identity> {
    fs::metadata(path).ok().filter(Metadata::is_file).and_then(|_| fs::canonicalize(path).ok())
}

/// Counts a file among the inputs before it is read.
pub(crate) fn protect(path: &Path) {
    INPUTS.lock().extend(identity(path));
}

/// Reads a whole input of at most `limit` bytes. `-` is standard input.
pub(crate) fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    protect(path);
    if path == "-" {
        read_capped_from(io::stdin(), Path::new("standard input"), limit)
    } else {
        read_capped(path, limit)
    }
}

/// The input of which an output is a later form.
pub(crate) struct Predecessor<'a> {
    pub path: &'a Path,
    /// Tells something that it holds and the output does not.
    pub loss: &'a dyn Fn() -> Option<String>,
}

/// Refuses an output that would destroy an input.
pub(crate) fn check(output: &Path, predecessor: Option<Predecessor<'_>>) -> Result<(), Failure> {
    // As an output, `-` is not standard input, and `./` keeps it from being taken for that.
    let Some(replaced) =
        identity(&Path::new(".").join(output)).filter(|it| INPUTS.lock().contains(it))
    else {
        return Ok(());
    };
    let own = predecessor.filter(|it| identity(it.path).as_ref() == Some(&replaced));
    let cause = match own.map(|it| (it.loss)()) {
        Some(None) => return Ok(()),
        Some(Some(loss)) => format!("the input is not replaced by less than it holds ({loss})"),
        None => "the output would replace one of the inputs".into(),
    };
    Err(Failure::at(output.display(), format_args!("{cause}; save under another name")))
}
