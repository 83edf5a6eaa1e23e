//! Reading and writing files, so that a huge input or a failed write does no harm.
//! Every error from here starts with the file's name.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, IsTerminal, Read, Seek, Write};
use std::path::{Path, PathBuf};

const BUFFER_BYTES: usize = 1 << 16;
/// The most symbolic links followed in a row, which is also Linux's limit.
const MAX_LINKS: usize = 40;

/// Reads a whole file, pipe or device, and refuses one of more than `limit` bytes.
pub(crate) fn read_capped(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let read = || {
        let file = File::open(path)?;
        let expected_size = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
        read_limited(file, expected_size, limit)
    };
    read().map_err(|error| with_path(path, error))
}

/// Like [`read_capped`] for a stream that is already open. Errors call it `name`.
#[cfg(feature = "cli")]
pub(crate) fn read_capped_from(
    source: impl Read,
    name: &Path,
    limit: usize,
) -> io::Result<Vec<u8>> {
    read_limited(source, 0, limit).map_err(|error| with_path(name, error))
}

fn read_limited(mut source: impl Read, expected_size: usize, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if expected_size <= limit {
        bytes.try_reserve_exact(expected_size)?;
        source.by_ref().take(limit as u64).read_to_end(&mut bytes)?;
    }
    if expected_size > limit || (bytes.len() == limit && source.read(&mut [0])? > 0) {
        let cause = format!("the file is larger than the limit of {}", size_in_words(limit));
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    Ok(bytes)
}

fn size_in_words(bytes: usize) -> String {
    match bytes.trailing_zeros() {
        20.. => format!("{} MiB", bytes >> 20),
        10.. => format!("{} KiB", bytes >> 10),
        _ => format!("{bytes} bytes"),
    }
}

fn with_path(path: &Path, error: io::Error) -> io::Error {
    let text = error.to_string();
    let cause = text.split(" (os error").next().unwrap_or(&text);
    io::Error::new(error.kind(), format!("{}: {cause}", path.display()))
}

fn with_folder(folder: &Path, error: &io::Error) -> io::Error {
    let text = format!("cannot make a file in the folder \"{}\": {error}", folder.display());
    io::Error::new(error.kind(), text)
}

/// A buffered output file that takes the place of the old one only at [`commit`](Self::commit).
/// If it is dropped or the program is killed before then, nothing has changed.
///
/// Symbolic links are followed and the owner and mode are kept. Pipes and devices, such as
/// `/dev/stdout`, cannot be replaced, so they are written as the bytes come.
pub(crate) struct OutputFile {
    path: PathBuf,
    file: BufWriter<File>,
    /// The regular file to replace. Before the commit, `file` is an unnamed temporary, so a crash leaves nothing
    /// behind.
    destination: Option<PathBuf>,
}

impl OutputFile {
    /// Fails at once if `path` cannot be written, so call it before any long job.
    pub(crate) fn create(path: &Path) -> io::Result<Self> {
        let open = || {
            let destination = replaceable(path)?;
            let file = match &destination {
                Some(destination) => {
                    let folder = folder_of(destination);
                    tempfile::tempfile_in(folder).map_err(|error| with_folder(folder, &error))?
                }
                None => OpenOptions::new().append(true).open(path)?,
            };
            let file = BufWriter::with_capacity(BUFFER_BYTES, file);
            Ok(Self { path: path.to_owned(), file, destination })
        };
        open().map_err(|error| with_path(path, error))
    }

    pub(crate) fn is_terminal(&self) -> bool {
        self.file.get_ref().is_terminal()
    }

    /// Puts the finished file in place.
    pub(crate) fn commit(mut self) -> io::Result<()> {
        self.flush()?;
        let Some(destination) = &self.destination else { return Ok(()) };
        replace(destination, self.file.get_mut()).map_err(|error| with_path(&self.path, error))
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|error| with_path(&self.path, error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush().map_err(|error| with_path(&self.path, error))
    }
}

/// The regular file, existing or not, that `path` leads to. `None` for anything else.
fn replaceable(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::metadata(path) {
        Ok(metadata) if !metadata.is_file() => return Ok(None),
        // A rename would ignore the file's write protection, so test that it can be written.
        Ok(_) => drop(OpenOptions::new().append(true).open(path)?),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => return Err(error),
    }
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        // These paths name an open descriptor, which is written in place even if it leads to a regular file.
        if path.starts_with("/proc") || path.starts_with("/dev/fd") {
            return Ok(None);
        }
        let Ok(target) = fs::read_link(&path) else { break };
        path = folder_of(&path).join(target);
    }
    Ok(Some(path))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn replace(destination: &Path, contents: &mut File) -> io::Result<()> {
    let old = fs::metadata(destination).ok();
    let inherit = |file: &File| old.iter().try_for_each(|old| copy_owner_and_mode(old, file));
    contents.rewind()?;
    if inherit(contents).is_err() {
        // We cannot give a new file the old one's owner and mode, so overwrite the old one in place.
        let mut file = OpenOptions::new().write(true).open(destination)?;
        let length = io::copy(contents, &mut file)?;
        return file.set_len(length);
    }
    contents.sync_data()?;
    let (names, folder) = (tempfile::Builder::new(), folder_of(destination));
    // Link the finished temporary into the folder, then rename it. If it cannot be linked, copy it.
    let new_file = match names.make_in(folder, |path| link(contents, path)) {
        Ok(linked) => linked.into_temp_path(),
        Err(_) => {
            // Opened here because `tempfile` would make the file private to its owner.
            let mut copy = names.make_in(folder, |path| File::create_new(path))?;
            inherit(copy.as_file())?;
            io::copy(contents, copy.as_file_mut())?;
            copy.as_file().sync_data()?;
            copy.into_temp_path()
        }
    };
    new_file.persist(destination).map_err(|failure| with_folder(folder, &failure.error))
}

fn copy_owner_and_mode(old: &fs::Metadata, file: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let new = file.metadata()?;
        if (new.uid(), new.gid()) != (old.uid(), old.gid()) {
            fchown(file, Some(old.uid()), Some(old.gid()))?;
        }
    }
    file.set_permissions(old.permissions())
}

#[cfg(target_os = "linux")]
fn link(unnamed: &File, path: &Path) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, linkat};
    let descriptor = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(unnamed));
    Ok(linkat(CWD, descriptor, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
fn link(_: &File, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
