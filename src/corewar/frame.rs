//! A snapshot as a frame on the wire. `docs/wire-format.md` is the specification.

use std::io::{self, Read};

use super::rules::{MAX_PLAYERS, MEM_SIZE};
use super::snapshot::{ArenaCell, PlayerStatus, Snapshot, Status};

const MAGIC: [u8; 4] = *b"CWAR";
const VERSION: u16 = 1;
const MAX_NAME: usize = 512;
const FIGURES_SIZE: usize = 30;
const PLAYER_SIZE: usize = 19;
const CELLS_SIZE: usize = 3 * MEM_SIZE;
const MIN_BODY: usize = FIGURES_SIZE + PLAYER_SIZE + CELLS_SIZE;
const MAX_BODY: usize = FIGURES_SIZE + MAX_PLAYERS * (PLAYER_SIZE + MAX_NAME) + CELLS_SIZE;

/// Why a frame cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FrameError {
    /// The stream ends inside it.
    #[error("the frame is cut off")]
    CutOff,
    /// It breaks the format, in this way.
    #[error("the frame is malformed: {0}")]
    Malformed(String),
    /// The stream has failed.
    #[error("{0}")]
    Io(#[source] io::Error),
}

impl From<io::Error> for FrameError {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::UnexpectedEof { Self::CutOff } else { Self::Io(error) }
    }
}

macro_rules! require {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err(FrameError::Malformed(format!($($message)*)));
        }
    };
}

impl Snapshot {
    /// The frame that carries this snapshot.
    pub fn to_frame(&self) -> Vec<u8> {
        let status = &self.status;
        let mut body = Vec::with_capacity(MAX_BODY);
        body.extend(status.cycle.to_be_bytes());
        body.extend(status.cycle_to_die.to_be_bytes());
        body.extend(status.cycle_delta.to_be_bytes());
        body.extend(status.lives.to_be_bytes());
        body.extend(status.checks.to_be_bytes());
        body.extend(status.processes.to_be_bytes());
        body.extend([status.winner.unwrap_or(0), status.players.len() as u8]);
        for player in &status.players {
            let name = &player.name[..player.name.floor_char_boundary(MAX_NAME)];
            body.push(player.number);
            body.extend(player.last_live.to_be_bytes());
            body.extend(player.lives.to_be_bytes());
            body.extend(player.processes.to_be_bytes());
            body.extend((name.len() as u16).to_be_bytes());
            body.extend(name.bytes());
        }
        body.extend(
            self.cells.iter().flat_map(|cell| [cell.byte, cell.owner, cell.occupied.into()]),
        );
        [&MAGIC[..], &VERSION.to_be_bytes(), &(body.len() as u32).to_be_bytes(), &body].concat()
    }

    /// Reads exactly one frame, and leaves the stream at the start of the next.
    pub fn read_frame(stream: &mut impl Read) -> Result<Self, FrameError> {
        require!(take(stream)? == MAGIC, "it does not start with `CWAR`");
        let version = u16::from_be_bytes(take(stream)?);
        require!(version == VERSION, "its version is {version}, and only {VERSION} is known here");
        let length = u32::from_be_bytes(take(stream)?) as usize;
        require!(
            (MIN_BODY..=MAX_BODY).contains(&length),
            "its length is {length}, outside {MIN_BODY} to {MAX_BODY}"
        );
        let mut body = vec![0; length];
        stream.read_exact(&mut body)?;

        let mut rest = body.as_slice();
        let status = read_status(&mut rest)?;
        let left = rest.len();
        require!(
            left == CELLS_SIZE,
            "its length leaves {left} bytes for the cells, not {CELLS_SIZE}"
        );
        let mut cells = Vec::with_capacity(MEM_SIZE);
        for (address, &[byte, owner, occupied]) in rest.as_chunks().0.iter().enumerate() {
            let is_known = usize::from(owner) <= status.players.len();
            require!(is_known, "the owner of cell {address} is {owner}, who is not a player");
            require!(occupied <= 1, "the process flag of cell {address} is {occupied}, not 0 or 1");
            cells.push(ArenaCell { byte, owner, occupied: occupied == 1 });
        }
        Ok(Self { status, cells })
    }
}

/// This cannot run out of bytes: the shortest body holds a status with four names of the greatest length.
fn read_status(body: &mut &[u8]) -> Result<Status, FrameError> {
    let mut status = Status {
        cycle: u32::from_be_bytes(take(body)?),
        cycle_to_die: i32::from_be_bytes(take(body)?),
        cycle_delta: i32::from_be_bytes(take(body)?),
        lives: u64::from_be_bytes(take(body)?),
        checks: u32::from_be_bytes(take(body)?),
        processes: u32::from_be_bytes(take(body)?),
        winner: None,
        players: Vec::new(),
    };
    let [winner, count] = take(body)?;
    require!((1..=MAX_PLAYERS as u8).contains(&count), "it has {count} players, not 1 to 4");
    require!(winner <= count, "the winner is {winner}, who is not a player");
    status.winner = (winner != 0).then_some(winner);
    for expected in 1..=count {
        let [number] = take(body)?;
        require!(number == expected, "player {expected} has the id {number}");
        let last_live = u32::from_be_bytes(take(body)?);
        let lives = u64::from_be_bytes(take(body)?);
        let processes = u32::from_be_bytes(take(body)?);
        let length = usize::from(u16::from_be_bytes(take(body)?));
        require!(
            length <= MAX_NAME,
            "the name of player {number} has {length} bytes, over {MAX_NAME}"
        );
        let mut name = vec![0; length];
        body.read_exact(&mut name)?;
        let name = String::from_utf8_lossy(&name).into_owned();
        status.players.push(PlayerStatus { number, name, last_live, lives, processes });
    }
    Ok(status)
}

fn take<const N: usize>(stream: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    stream.read_exact(&mut bytes)?;
    Ok(bytes)
}
