//! The seven states of History, as logic on their three bits. The lowest is set in the live ones.

use super::ageing::{Bits, StateLogic};

pub(crate) struct History;

impl History {
    /// The cells in state 6.
    #[inline(always)]
    pub fn walls<W: Bits>(bits: &[W]) -> W {
        bits[1] & bits[2]
    }
}

/// The caller has already removed from `lives` the cells that a wall kills.
impl StateLogic for History {
    #[inline(always)]
    fn step<W: Bits>(&self, bits: &[W], lives: W, mut put: impl FnMut(usize, W)) -> W {
        let (was_alive, twos, fours) = (bits[0], bits[1], bits[2]);
        let alive = lives & !Self::walls(bits);
        let (born, died, marked) = (alive & !was_alive, was_alive & !alive, twos | fours);
        // 0 and 2 are born as 1, and 4 as 3. 1 dies as 2, and 3 and 5 as 4.
        put(0, alive);
        put(1, twos & !(born | died) | born & fours | died & !marked);
        put(2, fours & !born | died & marked);
        alive
    }
}
