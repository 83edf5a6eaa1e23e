//! A champion, and the `.cor` file that holds one.

use super::rules::{CHAMP_MAX_SIZE, COMMENT_LENGTH, PROG_NAME_LENGTH};

const MAGIC: [u8; 4] = [0x00, 0xea, 0x83, 0xf3];
// Each text is followed by a zero byte and padded to a multiple of 4.
const NAME_AT: usize = MAGIC.len();
const SIZE_AT: usize = NAME_AT + PROG_NAME_LENGTH + 4;
const COMMENT_AT: usize = SIZE_AT + 4;
const CODE_AT: usize = COMMENT_AT + COMMENT_LENGTH + 4;

/// A name, a comment and byte code. The texts are bytes, in no particular encoding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Champion {
    name: Vec<u8>,
    comment: Vec<u8>,
    code: Vec<u8>,
    stray_header_byte: Option<usize>,
}

/// Why a champion cannot be loaded. Each message reads on from the file's name.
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
}

impl Champion {
    /// A champion of any byte code. The texts are cut to what a `.cor` file can hold.
    pub fn new(name: &[u8], comment: &[u8], code: &[u8]) -> Self {
        let text = |bytes: &[u8], room| {
            bytes.iter().copied().take(room).take_while(|&byte| byte != 0).collect()
        };
        Self {
            name: text(name, SIZE_AT - NAME_AT),
            comment: text(comment, CODE_AT - COMMENT_AT),
            code: code.to_vec(),
            stray_header_byte: None,
        }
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
        let champion = Self::new(&header[NAME_AT..], &header[COMMENT_AT..], code);
        let stray_header_byte = header.iter().zip(champion.to_cor()).position(|(&a, b)| a != b);
        Ok(Self { stray_header_byte, ..champion })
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

    /// Whether it is small enough to fight.
    pub(crate) fn check_size(&self) -> Result<(), ChampionError> {
        match self.code.len() {
            ..=CHAMP_MAX_SIZE => Ok(()),
            size => Err(ChampionError::TooLarge(size)),
        }
    }

    /// The text of `.name`.
    pub fn name(&self) -> &[u8] {
        &self.name
    }

    /// The name for people to read: as UTF-8, or failing that as Latin-1.
    pub fn display_name(&self) -> String {
        to_text(&self.name)
    }

    /// The text of `.comment`.
    pub fn comment(&self) -> &[u8] {
        &self.comment
    }

    /// The byte code.
    pub fn code(&self) -> &[u8] {
        &self.code
    }

    /// Where its file first had something other than zeros after a text. The VM ignores that.
    pub(crate) fn stray_header_byte(&self) -> Option<usize> {
        self.stray_header_byte
    }
}

/// Bytes as UTF-8 or, if they are not that, as Latin-1, in which older champions were written.
pub(crate) fn to_text(bytes: &[u8]) -> String {
    match std::str::from_utf8(bytes) {
        Ok(text) => text.to_owned(),
        Err(_) => bytes.iter().copied().map(char::from).collect(),
    }
}
