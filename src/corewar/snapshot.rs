//! What a spectator sees of a battle: on the page, in the terminal and over TCP.

/// A battle's counters and scores.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Status {
    /// Cycles played.
    pub cycle: u32,
    /// Cycles between two checks. It ends negative or, for 01-edu, at 0.
    pub cycle_to_die: i32,
    /// How much `cycle_to_die` drops at a time.
    pub cycle_delta: i32,
    /// `live`s since the last check, whoever they named.
    pub lives: u64,
    /// Checks since the period last shrank.
    pub checks: u32,
    /// Processes alive.
    pub processes: u32,
    /// The winner's number, once no process is left and if anybody wins.
    pub winner: Option<u8>,
    /// The players, by number.
    pub players: Vec<PlayerStatus>,
}

/// A player's counters.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct PlayerStatus {
    /// From 1.
    pub number: u8,
    /// The champion's name. It is the user's text, and may hold anything.
    pub name: String,
    /// The cycle in which a `live` last named this player, or 0.
    pub last_live: u32,
    /// `live`s that named this player since the last check.
    pub lives: u64,
    /// Living processes that descend from this player's first.
    pub processes: u32,
}

/// One byte of the arena.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ArenaCell {
    /// Its value.
    pub byte: u8,
    /// The player who loaded or last wrote it, or 0.
    pub owner: u8,
    /// Whether a process is on it.
    pub occupied: bool,
}

/// A battle between two cycles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    /// The counters and scores.
    pub status: Status,
    /// The [`MEM_SIZE`](super::MEM_SIZE) cells, by address.
    pub cells: Vec<ArenaCell>,
}
