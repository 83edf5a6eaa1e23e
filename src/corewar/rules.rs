//! The game's constants, under the names that the school's `op.h` gives them.

/// Bytes in the circular arena.
pub const MEM_SIZE: usize = 4096;
/// Offsets are taken modulo this, except those of `lld`, `lldi` and `lfork`.
pub const IDX_MOD: i32 = 512;
/// The most code that a champion may bring to a battle.
pub const CHAMP_MAX_SIZE: usize = 682;
/// The most champions in a battle.
pub const MAX_PLAYERS: usize = 4;
/// Registers in a process, named `r1` to `r16`.
pub const REG_NUMBER: usize = 16;
/// Cycles between two checks, at the start.
pub const CYCLE_TO_DIE: i32 = 1536;
/// How much the time between checks shrinks at once.
pub const CYCLE_DELTA: i32 = 50;
/// The number of `live`s in a period that shrinks the next one.
pub const NBR_LIVE: u64 = 21;
/// The number of checks after which the period shrinks anyway.
pub const MAX_CHECKS: u32 = 10;
/// The most bytes in a champion's name.
pub(crate) const PROG_NAME_LENGTH: usize = 128;
/// The most bytes in a champion's comment.
pub(crate) const COMMENT_LENGTH: usize = 2048;

/// A school's version of the game: its grammar, decoding, checks and output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
pub enum Dialect {
    /// École 42's. A source has `.comment`.
    #[default]
    #[serde(rename = "42")]
    Ecole42,
    /// That of 01-edu's schools. A source has `.description`.
    #[serde(rename = "01edu")]
    ZeroOneEdu,
}

impl Dialect {
    /// The name of a source's second directive, without its dot.
    pub fn comment_directive(self) -> &'static str {
        match self {
            Self::Ecole42 => "comment",
            Self::ZeroOneEdu => "description",
        }
    }

    /// How many cycles its VM plays for `-d N`.
    pub fn cycles_before_dump(self, n: u32) -> u32 {
        n.saturating_sub(u32::from(self == Self::ZeroOneEdu))
    }

    /// Whether a string in a source may hold this byte.
    pub(crate) fn allows_in_string(self, byte: u8) -> bool {
        byte != b'"' && (self == Self::Ecole42 || byte.is_ascii() && byte != b'\n')
    }
}

impl std::fmt::Display for Dialect {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(match self {
            Self::Ecole42 => "École 42",
            Self::ZeroOneEdu => "01-edu",
        })
    }
}

/// Which of École 42's VMs to imitate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Variant {
    /// The VM that comes with École 42's assignment.
    #[default]
    Reference,
    /// The VM of the 2018 championship: `lld` loads 4 bytes rather than 2, and an indirect
    /// argument of `lldi` is not limited by [`IDX_MOD`].
    Championship2018,
}

/// What can be chosen about a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
pub struct Settings {
    /// With `None`, the champions' sources decide. If all are `.cor` files, it is École 42's.
    pub dialect: Option<Dialect>,
    /// The VM to imitate, in École 42's dialect.
    pub variant: Variant,
    /// The battle is stopped rather than have more processes than this.
    pub process_limit: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self { dialect: None, variant: Variant::Reference, process_limit: 20_000_000 }
    }
}

/// An offset as limited by [`IDX_MOD`]. It keeps its sign.
pub(crate) fn near(offset: i32) -> i32 {
    offset % IDX_MOD
}

/// Wraps an address, which may be negative, into the arena.
pub(crate) fn wrap(address: i32) -> u16 {
    (address & (MEM_SIZE as i32 - 1)) as u16
}
