//! Keeps the programs from overwriting their inputs. All inputs are read through it, and all outputs checked by it.
//!
//! An output never replaces a file that the program has read, by any name or link, unless it is a new version of that
//! file and loses nothing of it.

use std::fs::{self, Metadata};
use std::io;
use std::path::Path;

use parking_lot::Mutex;

use super::Failure;
use crate::files::{read_capped, read_capped_from};

/// Identifies a file, whichever name or link leads to it: on Unix, its device and inode.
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

/// Marks a file as an input, even if it has not been read yet.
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

/// The input that an output is a new version of.
pub(crate) struct Predecessor<'a> {
    pub path: &'a Path,
    /// Describes something in the input that the output would lose, if there is anything.
    pub loss: &'a dyn Fn() -> Option<String>,
}

/// Refuses an output that would destroy an input.
pub(crate) fn check(output: &Path, predecessor: Option<Predecessor<'_>>) -> Result<(), Failure> {
    // An output named `-` is an ordinary file. The `./` stops `identity` from treating it as standard input.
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
