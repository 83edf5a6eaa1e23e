//! Why a battle ended as it did, in words.

use crate::corewar::snapshot::Status;
use crate::corewar::vm::{Battle, Halt};

impl Battle {
    /// Why the battle ended as it did, as a sentence, once it is over.
    pub fn verdict(&self) -> Option<String> {
        match self.halt() {
            Some(halt @ Halt::ProcessLimit(_)) => {
                Some(format!("Stopped with no winner: {halt}, which is the limit."))
            }
            Some(halt) => Some(format!("Stopped with no winner: {halt}.")),
            None if self.is_over() && self.leader() == 0 => {
                Some("Nobody was ever reported alive, so nobody wins.".into())
            }
            None => explain_win(&self.status()),
        }
    }
}

/// A sentence that compares the cycle of the winner's last `live` with the other players'.
fn explain_win(status: &Status) -> Option<String> {
    let winner = &status.players[usize::from(status.winner?) - 1];
    if winner.last_live == 0 {
        return Some("Nobody was ever reported alive, so the last player wins.".into());
    }
    let mut sentence = format!("Last reported alive in cycle {}", winner.last_live);
    for other in status.players.iter().filter(|player| player.number != winner.number) {
        let when = match other.last_live {
            0 => "never".into(),
            cycle if cycle == winner.last_live => format!("earlier in cycle {cycle}"),
            cycle => format!("in cycle {cycle}"),
        };
        sentence += &format!("; {} {when}", other.name);
    }
    Some(sentence + ".")
}
