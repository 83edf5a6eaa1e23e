//! From a file's bytes to its texts: gzip, zip and the encoding.

use std::borrow::Cow;
use std::io::{self, Cursor, Read};

use flate2::bufread::MultiGzDecoder;
use zip::ZipArchive;

use crate::life::RuleFile;
use crate::life::codec::error::{ReadError, Warning};
use crate::life::codec::read::{is_pattern, patterns};
use crate::life::codec::text::{MAX_FILE_BYTES, excerpt, filled_lines, lines};
use crate::life::codec::{paste, rule_files};

/// A download is sometimes gzipped twice. The limit stops a file that decompresses to itself.
const MAX_GZIP_LAYERS: usize = 3;
const MAX_ZIP_ENTRIES: usize = 10_000;
/// More lines of invalid text than this are not listed.
const LISTED_LINES: usize = 20;
/// Scripts and pages in an archive, which are skipped even though they may quote a pattern.
const SKIPPED_EXTENSIONS: [&str; 8] = ["lua", "py", "pl", "sh", "js", "html", "htm", "ruel"];

/// What [`unpack`] found in a file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Contents {
    /// Its patterns. An archive or a forum post can have several.
    pub patterns: Vec<Entry>,
    /// Its rule files.
    pub rules: Vec<RuleFile>,
}

/// A pattern that has not been read yet.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Its path in the archive, or its place in the post. Empty if it is the whole file.
    pub label: String,
    /// The text, for [`read_text`](crate::life::format::read_text).
    pub text: String,
    /// Its lines that were not valid text.
    pub warnings: Vec<Warning>,
}

/// Lists the patterns and rule files in a file of any kind, so that a person can choose.
///
/// ```
/// let post = "A block:\n```\n2o$2o!\n```\nA blinker:\n```\n3o!\n```";
/// let contents = zeroplayer::life::format::unpack(post.as_bytes())?;
/// assert_eq!(contents.patterns[1].text, "3o!\n");
/// # Ok::<(), zeroplayer::life::format::ReadError>(())
/// ```
///
/// # Errors
/// If the file is damaged, too large or not text.
pub fn unpack(bytes: &[u8]) -> Result<Contents, ReadError> {
    let bytes = inflate(bytes, MAX_FILE_BYTES)?;
    if is_zip(&bytes) {
        return unzip(&bytes);
    }
    let (text, warnings) = decode(&bytes);
    let text = paste::tidy(&text)?;
    let parts = paste::split(&text);
    let rules: Vec<_> = parts.iter().flat_map(|part| rule_files::blocks(&text, part)).collect();
    let entry = |label, text: &str| Entry { label, text: text.into(), warnings: warnings.clone() };
    let is_only_rules = |part: &&str| filled_lines(rule_files::before(part)).next().is_none();
    let patterns = match &patterns(&parts)[..] {
        _ if !rules.is_empty() && parts.iter().all(is_only_rules) => Vec::new(),
        [] | [_] => vec![entry(String::new(), &text)],
        blocks => (1..).zip(blocks).map(|(number, it)| entry(label(number, it), it)).collect(),
    };
    Ok(Contents { patterns, rules })
}

fn label(number: usize, block: &str) -> String {
    let first = filled_lines(block).find(|line| !line.starts_with("#CXRLE")).unwrap_or("");
    format!("Pattern {number}: {}", excerpt(first.strip_prefix("#N ").unwrap_or(first)))
}

pub(super) fn is_zip(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..])
}

pub(super) fn unzip(bytes: &[u8]) -> Result<Contents, ReadError> {
    let damaged = |error| ReadError::new(format_args!("the zip archive cannot be read: {error}"));
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.len() > MAX_ZIP_ENTRIES {
        return Err(ReadError::new("the zip archive has more than the limit of 10,000 entries"));
    }
    if archive.decompressed_size().is_some_and(|size| size > MAX_FILE_BYTES as u128) {
        return Err(too_large(" once decompressed"));
    }
    let (mut contents, mut room) = (Contents::default(), MAX_FILE_BYTES);
    for index in 0..archive.len() {
        let label =
            String::from_utf8_lossy(archive.by_index_raw(index).map_err(damaged)?.name_raw())
                .into_owned();
        let extension = label.rsplit_once('.').map_or("", |(_, it)| it).to_ascii_lowercase();
        let is_hidden = label.split('/').any(|it| it == "__MACOSX" || it.starts_with("._"));
        if is_hidden || label.ends_with('/') || SKIPPED_EXTENSIONS.contains(&&*extension) {
            continue;
        }
        let mut packed = Vec::new();
        let mut file = archive.by_index(index).map_err(damaged)?;
        read_within(&mut file, room, &mut packed).map_err(|error| refusal("zip", &error))?;
        let bytes = inflate(&packed, room)?;
        room -= bytes.len();
        let (text, warnings) = decode(&bytes);
        let Ok(text) = paste::tidy(&text) else { continue };
        if extension == "rule" {
            let mut blocks = RuleFile::split(&label, 1, &text);
            RuleFile::answer_to(&label, &mut blocks);
            contents.rules.extend(blocks);
        } else if paste::split(&text).into_iter().any(is_pattern) {
            contents.patterns.push(Entry { label, text: text.into_owned(), warnings });
        }
    }
    if contents.patterns.is_empty() && contents.rules.is_empty() {
        return Err(ReadError::new("the zip archive holds no pattern and no rule file"));
    }
    // Notes that quote a pattern come after the pattern files.
    let is_notes =
        |label: &str| label.to_ascii_lowercase().contains("readme") || label.ends_with(".md");
    contents.patterns.sort_by_key(|entry| is_notes(&entry.label));
    Ok(contents)
}

/// The bytes without their layers of gzip, if any.
pub(super) fn inflate(bytes: &[u8], limit: usize) -> Result<Cow<'_, [u8]>, ReadError> {
    if bytes.len() > limit {
        return Err(too_large(""));
    }
    let mut bytes = Cow::Borrowed(bytes);
    for _ in 0..=MAX_GZIP_LAYERS {
        if !bytes.starts_with(&[0x1f, 0x8b]) {
            return Ok(bytes);
        }
        let (mut decoder, mut inflated) = (MultiGzDecoder::new(&bytes[..]), Vec::new());
        if let Err(error) = read_within(&mut decoder, limit, &mut inflated) {
            // Trailing zeros after a gzip member are padding, and gzip itself ignores them.
            let is_zeros = bytes.ends_with(&[0; 4]) && decoder.get_ref().iter().all(|&it| it == 0);
            if inflated.is_empty() || decoder.header().is_some() || !is_zeros {
                return Err(refusal("gzip", &error));
            }
        }
        bytes = Cow::Owned(inflated);
    }
    Err(ReadError::new(format_args!("the file is gzipped more than {MAX_GZIP_LAYERS} times over")))
}

fn read_within(source: &mut impl Read, limit: usize, bytes: &mut Vec<u8>) -> io::Result<()> {
    source.take(limit as u64).read_to_end(bytes)?;
    if source.read(&mut [0])? > 0 { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(()) }
}

fn refusal(kind: &str, error: &io::Error) -> ReadError {
    match error.kind() {
        io::ErrorKind::FileTooLarge => too_large(" once decompressed"),
        io::ErrorKind::OutOfMemory => ReadError::new("there is not enough memory to read the file"),
        _ => ReadError::new(format_args!("the {kind} data is damaged or cut short ({error})")),
    }
}

fn too_large(when: &str) -> ReadError {
    let limit = MAX_FILE_BYTES >> 20;
    ReadError::new(format_args!("the file is larger than the limit of {limit} MiB{when}"))
}

/// The text, and a warning for each line that is not valid.
pub(super) fn decode(bytes: &[u8]) -> (Cow<'_, str>, Vec<Warning>) {
    let (text, _, is_invalid) = encoding_rs::UTF_8.decode(bytes);
    let numbered = (1..).zip(lines(if is_invalid { &text } else { "" }));
    let invalid = numbered.filter(|(_, line)| line.contains(char::REPLACEMENT_CHARACTER));
    let warnings = invalid.take(LISTED_LINES).map(|(line, _)| {
        let message = "this line is not valid text: save the file as UTF-8".into();
        Warning { line: Some(line), message, is_loss: true }
    });
    let warnings = warnings.collect();
    (text, warnings)
}
