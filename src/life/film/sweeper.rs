//! Frees the nodes of a film's past frames. The store would keep them, as memos, until its whole budget was used.

use crate::life::Universe;

/// Sweeping loses the memos, so it is rare enough for a pattern of long period to gain from them in between.
const MIN_FRAMES: u32 = 1 << 12;

/// Fewer new nodes than this, which take about a megabyte, are not worth a sweep.
const MIN_GROWTH: usize = 1 << 15;

#[derive(Default)]
pub(super) struct Sweeper {
    /// The frames since the last sweep, and the store's nodes after the first of them.
    frames: u32,
    nodes_needed: usize,
}

impl Sweeper {
    /// Sweeps if the store has doubled, so that making the needed nodes again is a part of the work done since.
    pub fn after_frame(&mut self, universe: &Universe) {
        self.frames += 1;
        if self.frames == 1 {
            self.nodes_needed = universe.node_count();
        } else if self.frames >= MIN_FRAMES
            && universe.node_count() > 2 * self.nodes_needed + MIN_GROWTH
        {
            universe.release_memory();
            self.frames = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Frames, GifOptions, GifStyle};
    use super::*;
    use crate::life::{Rect, format};

    #[test]
    fn the_store_does_not_grow_with_the_number_of_frames() {
        let glider = format::read(b"bo$2bo$3o!").expect("a pattern").universe;
        let options = GifOptions::new(Rect::new(0, 0, 3, 3), 3 * MIN_FRAMES, 256_u32);
        let mut frames =
            Frames::new(&glider, &options, &GifStyle::default()).expect("a small film");
        let nodes = (0..options.frames).map(|_| {
            assert!(frames.next_frame(|| false).expect("room to run").is_ready());
            glider.node_count()
        });
        // The glider needs a few dozen nodes, and the store comes back to that each time it has grown.
        let nodes: Vec<usize> = nodes.collect();
        let sweeps = nodes.windows(2).filter(|pair| pair[0] > MIN_GROWTH && pair[1] < 100);
        assert_eq!(sweeps.count(), 3);
    }
}
