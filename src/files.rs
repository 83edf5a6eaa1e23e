//! Reading and writing files, so that a huge input or a failed write does no harm.
//! Every error from here starts with the file's name.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

const BUFFER_BYTES: usize = 1 << 16;
/// As many as Linux itself follows.
const MAX_LINKS: usize = 40;

/// Reads a whole file, pipe or device, and refuses one of more than `limit` bytes.
pub(crate) fn read_capped(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let read = || {
        let file = File::open(path)?;
        let announced = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
        let mut bytes = Vec::new();
        if announced <= limit {
            bytes.try_reserve_exact(announced)?;
            (&file).take(limit as u64).read_to_end(&mut bytes)?;
        }
        if announced > limit || (bytes.len() == limit && (&file).read(&mut [0])? > 0) {
            let cause = format!("the file is larger than the limit of {}", size_in_words(limit));
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
        }
        Ok(bytes)
    };
    read().map_err(|error| naming(path, error))
}

fn size_in_words(bytes: usize) -> String {
    match bytes.trailing_zeros() {
        20.. => format!("{} MiB", bytes >> 20),
        10.. => format!("{} KiB", bytes >> 10),
        _ => format!("{bytes} bytes"),
    }
}

fn naming(path: &Path, error: io::Error) -> io::Error {
    let text = error.to_string();
    let cause = text.split(" (os error").next().unwrap_or(&text);
    io::Error::new(error.kind(), format!("{}: {cause}", path.display()))
}

/// A buffered output file that takes the place of the old one only at [`commit`](Self::commit).
/// If it is dropped or the program is killed before then, nothing has changed.
///
/// Symbolic links are followed and permissions are kept. Pipes and devices, such as
/// `/dev/stdout`, cannot be replaced, so they are written as the bytes come.
pub(crate) struct OutputFile {
    path: PathBuf,
    file: BufWriter<File>,
    /// The regular file to replace. Until then `file` has no name, so it cannot be left behind.
    destination: Option<PathBuf>,
}

impl OutputFile {
    /// Fails at once if `path` cannot be written, so call it before any long job.
    pub(crate) fn create(path: &Path) -> io::Result<Self> {
        let open = || {
            let destination = replaceable(path)?;
            let file = match &destination {
                Some(destination) => tempfile::tempfile_in(folder_of(destination))?,
                None => OpenOptions::new().append(true).open(path)?,
            };
            let file = BufWriter::with_capacity(BUFFER_BYTES, file);
            Ok(Self { path: path.to_owned(), file, destination })
        };
        open().map_err(|error| naming(path, error))
    }

    /// Puts the finished file in place.
    pub(crate) fn commit(mut self) -> io::Result<()> {
        self.flush()?;
        let Some(destination) = &self.destination else { return Ok(()) };
        replace(destination, self.file.get_mut()).map_err(|error| naming(&self.path, error))
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|error| naming(&self.path, error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush().map_err(|error| naming(&self.path, error))
    }
}

/// The regular file, existing or not, that `path` leads to. `None` for anything else.
fn replaceable(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::metadata(path) {
        Ok(metadata) if !metadata.is_file() => return Ok(None),
        // A rename would get past write protection, so it is tested here.
        Ok(_) => drop(OpenOptions::new().append(true).open(path)?),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => return Err(error),
    }
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        // These stand for an open descriptor, even when the shell has pointed it at a file.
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
    // Opened here because `tempfile` would make the file private to its owner.
    let mut successor =
        tempfile::Builder::new().make_in(folder_of(destination), |path| File::create_new(path))?;
    if let Ok(old) = fs::metadata(destination) {
        successor.as_file().set_permissions(old.permissions())?;
    }
    contents.rewind()?;
    io::copy(contents, successor.as_file_mut())?;
    successor.as_file().sync_data()?;
    successor.persist(destination).map(drop).map_err(|failure| failure.error)
}
