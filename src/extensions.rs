//! Refuses to save a file under the extension of another format.

use std::io;
use std::path::Path;

/// Extensions that stand for a format. Any other, such as `.out` or `.1`, may be used for any content.
const KNOWN: &str = "\
    rle cells lif life mc mcl l sss rule table tree s cor \
    gif png apng jpg jpeg jfif bmp webp avif heic tif tiff svg ico pbm pgm ppm pnm psd eps ps \
    mp4 m4v webm mov avi mkv mpg mpeg ogv wmv flv mp3 wav ogg \
    gz tgz bz2 xz zst lz4 br zip 7z rar tar \
    json jsonl csv tsv xml yaml yml toml html htm css js ts py rs c h sh lua md pdf rtf tex \
    doc docx odt xls xlsx ods ppt pptx npy npz mat db sqlite parquet exe wasm";

/// The kind of content that a file is about to be given.
pub(crate) struct Content<'a> {
    pub name: &'a str,
    /// Its own extensions, the usual one first.
    pub extensions: &'a [&'a str],
    /// Whether it is text, and so may also be saved as `.txt`.
    pub is_text: bool,
}

/// The extension in lower case.
pub(crate) fn of(path: &Path) -> Option<String> {
    Some(path.extension()?.to_string_lossy().to_ascii_lowercase())
}

impl Content<'_> {
    /// Refuses a name whose extension belongs to another format.
    pub fn check_name(&self, path: &Path) -> io::Result<()> {
        let is_foreign = |it: &String| {
            let is_known =
                KNOWN.split(' ').any(|known| known == it) || it == "txt" && !self.is_text;
            is_known && !self.extensions.contains(&&**it)
        };
        let Some(foreign) = of(path).filter(is_foreign) else { return Ok(()) };
        let (name, usual) = (self.name, self.extensions.first().unwrap_or(&"txt"));
        let cause = format!(
            "{}: .{foreign} is another format's extension; {name} goes in a .{usual} file",
            path.display()
        );
        Err(io::Error::new(io::ErrorKind::InvalidFilename, cause))
    }
}
