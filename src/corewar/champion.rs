//! A champion, and the `.cor` file that holds one.

use super::rules::{CHAMP_MAX_SIZE, COMMENT_LENGTH, Dialect, PROG_NAME_LENGTH};

const MAGIC: [u8; 4] = [0x00, 0xea, 0x83, 0xf3];
// Each text is followed by a zero byte and padded to a multiple of 4.
const NAME_AT: usize = MAGIC.len();
const SIZE_AT: usize = NAME_AT + PROG_NAME_LENGTH + 4;
const COMMENT_AT: usize = SIZE_AT + 4;
const CODE_AT: usize = COMMENT_AT + COMMENT_LENGTH + 4;

/// A name, a comment and byte code. The texts are bytes, in no particular encoding.
///
/// Two champions are equal if their `.cor` files are. The dialect is not compared, as the file does not record it.
#[derive(Clone, Debug, Eq)]
pub struct Champion {
    /// The name and the comment are the header's fields without their trailing zeros.
    name: Vec<u8>,
    comment: Vec<u8>,
    code: Vec<u8>,
    dialect: Option<Dialect>,
}

impl PartialEq for Champion {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.comment, &self.code) == (&other.name, &other.comment, &other.code)
    }
}

/// Why a champion cannot be loaded. Each message is worded to follow the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ChampionError {
    /// The file, of this many bytes, ends inside the header.
    #[error("is too small to be a champion ({0} bytes, where the header alone has {CODE_AT})")]
    TooSmall(usize),
    /// The magic number is wrong.
    #[error("has an invalid header (a .cor file starts with the bytes 00 ea 83 f3)")]
    NotCor,
    /// The file was cut short or added to.
    #[error(
        "has a code size that differs from what its header says ({actual} bytes, not {declared})"
    )]
    WrongSize {
        /// The size in the header.
        declared: u32,
        /// The bytes after the header.
        actual: usize,
    },
    /// The code, of this many bytes, is over [`CHAMP_MAX_SIZE`].
    #[error("has too large a code ({0} bytes > {CHAMP_MAX_SIZE} bytes)")]
    TooLarge(usize),
    /// A text is not UTF-8, and the dialect is 01-edu's.
    #[error("has a name or description that is not UTF-8, which 01-edu's VM refuses")]
    NotUtf8,
}

impl Champion {
    /// A champion of any byte code. The texts are cut to what a `.cor` file can hold.
    pub fn new(name: &[u8], comment: &[u8], code: &[u8]) -> Self {
        Self::with_fields(before_zero(name), before_zero(comment), code)
    }

    pub(crate) fn with_fields(name: &[u8], comment: &[u8], code: &[u8]) -> Self {
        let name = field(name, SIZE_AT - NAME_AT).to_vec();
        let comment = field(comment, CODE_AT - COMMENT_AT).to_vec();
        Self { name, comment, code: code.to_vec(), dialect: None }
    }

    /// The dialect that it is written for. A `.cor` file does not say.
    pub fn dialect(&self) -> Option<Dialect> {
        self.dialect
    }

    /// The same champion, marked as written for a dialect.
    pub fn with_dialect(self, dialect: Dialect) -> Self {
        Self { dialect: Some(dialect), ..self }
    }

    /// Whether a file starts as a `.cor` does, which no source can.
    pub fn is_cor(file: &[u8]) -> bool {
        file.starts_with(&MAGIC)
    }

    /// Reads a `.cor` file. Code too large to fight is accepted, so that it can be disassembled.
    pub fn from_cor(file: &[u8]) -> Result<Self, ChampionError> {
        let (header, code) =
            file.split_at_checked(CODE_AT).ok_or(ChampionError::TooSmall(file.len()))?;
        if !Self::is_cor(header) {
            return Err(ChampionError::NotCor);
        }
        let declared = u32::from_be_bytes(std::array::from_fn(|index| header[SIZE_AT + index]));
        if declared as usize != code.len() {
            return Err(ChampionError::WrongSize { declared, actual: code.len() });
        }
        Ok(Self::with_fields(&header[NAME_AT..], &header[COMMENT_AT..], code))
    }

    /// Its `.cor` file.
    pub fn to_cor(&self) -> Vec<u8> {
        let mut file = MAGIC.to_vec();
        file.extend(&self.name);
        file.resize(SIZE_AT, 0);
        file.extend((self.code.len() as u32).to_be_bytes());
        file.extend(&self.comment);
        file.resize(CODE_AT, 0);
        file.extend(&self.code);
        file
    }

    /// What the byte at an offset in the header of a `.cor` file belongs to.
    pub fn header_field(offset: usize, dialect: Dialect) -> &'static str {
        match offset {
            ..NAME_AT => "magic number",
            NAME_AT..SIZE_AT if offset < NAME_AT + PROG_NAME_LENGTH => "name",
            NAME_AT..SIZE_AT => "padding after the name",
            SIZE_AT..COMMENT_AT => "code size",
            _ if offset < COMMENT_AT + COMMENT_LENGTH => dialect.comment_directive(),
            _ => "padding before the code",
        }
    }

    /// Whether it is small enough to fight.
    pub(crate) fn check_size(&self) -> Result<(), ChampionError> {
        match self.code.len() {
            ..=CHAMP_MAX_SIZE => Ok(()),
            size => Err(ChampionError::TooLarge(size)),
        }
    }

    /// Whether a dialect's VM loads it.
    pub(crate) fn check(&self, dialect: Dialect) -> Result<(), ChampionError> {
        let is_text = self.printed_texts(dialect).iter().all(|text| str::from_utf8(text).is_ok());
        self.check_size()?;
        (is_text || dialect == Dialect::Ecole42).then_some(()).ok_or(ChampionError::NotUtf8)
    }

    /// The name and the comment as a dialect's VM prints them.
    pub(crate) fn printed_texts(&self, dialect: Dialect) -> [&[u8]; 2] {
        match dialect {
            Dialect::Ecole42 => [self.name(), self.comment()],
            Dialect::ZeroOneEdu => {
                [field(&self.name, PROG_NAME_LENGTH), field(&self.comment, COMMENT_LENGTH)]
            }
        }
    }

    /// The text of `.name`.
    pub fn name(&self) -> &[u8] {
        before_zero(&self.name)
    }

    /// The name for people to read: U+FFFD stands for bytes that are not UTF-8.
    pub fn display_name(&self) -> String {
        String::from_utf8_lossy(self.name()).into_owned()
    }

    /// The text of `.comment`, or of `.description`.
    pub fn comment(&self) -> &[u8] {
        before_zero(&self.comment)
    }

    /// The byte code.
    pub fn code(&self) -> &[u8] {
        &self.code
    }

    /// The offset of the first non-zero byte in the padding after the name or the comment.
    pub(crate) fn stray_header_byte(&self) -> Option<usize> {
        let plain = Self::new(&self.name, &self.comment, &self.code).to_cor();
        self.to_cor().iter().zip(plain).position(|(&ours, plain)| ours != plain)
    }
}

fn before_zero(bytes: &[u8]) -> &[u8] {
    &bytes[..memchr::memchr(0, bytes).unwrap_or(bytes.len())]
}

/// The first `length` bytes, without trailing zeros.
fn field(bytes: &[u8], length: usize) -> &[u8] {
    let last = bytes.iter().take(length).rposition(|&byte| byte != 0);
    &bytes[..last.map_or(0, |last| last + 1)]
}
