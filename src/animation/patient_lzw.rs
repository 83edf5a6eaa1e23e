//! LZW that keeps a full table for as long as it serves well, which GIF allows.
//!
//! The `gif` crate starts afresh the moment that its table fills. That suits photographs, but a
//! large and mostly empty picture then has to learn its long runs over and over again.

const MAX_CODE_BITS: u32 = 12;
const TABLE_SIZE: usize = 1 << MAX_CODE_BITS;
/// A full table is judged after every so many codes.
const TRIAL_CODES: u64 = 64;

#[derive(Default)]
struct Bits {
    bytes: Vec<u8>,
    pending: u32,
    pending_count: u32,
}

impl Bits {
    /// Writes a code at the width that a decoder expects while the table has `entries`.
    fn write(&mut self, code: usize, entries: usize) {
        self.pending |= (code as u32) << self.pending_count;
        self.pending_count += ((entries - 1).ilog2() + 1).min(MAX_CODE_BITS);
        while self.pending_count >= 8 {
            self.bytes.push(self.pending as u8);
            self.pending >>= 8;
            self.pending_count -= 8;
        }
    }
}

/// Compresses pixels of `depth` bits, in the form that the `gif` crate takes as pre-encoded.
pub(super) fn compress(pixels: &[u8], depth: u8) -> Vec<u8> {
    let (clear, end) = (1 << depth, (1 << depth) + 1);
    let mut out = Bits { bytes: vec![depth], ..Bits::default() };
    // The code for each code followed by each pixel, or 0.
    let mut longer = vec![0_u16; TABLE_SIZE << depth];
    let mut entries = end + 1;
    out.write(clear, entries);
    // Pixels and codes since the table was cleared, and the pixels before the present trial.
    let (mut covered, mut codes, mut before_trial) = (0_u64, 0_u64, 0);
    let mut code = usize::from(pixels[0]);
    for &pixel in &pixels[1..] {
        covered += 1;
        let slot = &mut longer[code << depth | usize::from(pixel)];
        if *slot != 0 {
            code = usize::from(*slot);
            continue;
        }
        out.write(code, entries);
        (code, codes) = (pixel.into(), codes + 1);
        if entries < TABLE_SIZE {
            *slot = entries as u16;
            entries += 1;
        }
        if codes.is_multiple_of(TRIAL_CODES) {
            // A new table can be expected to do as well as this one has on average.
            if entries == TABLE_SIZE && (covered - before_trial) * codes < covered * TRIAL_CODES {
                out.write(clear, entries);
                longer.fill(0);
                (entries, covered, codes) = (end + 1, 0, 0);
            }
            before_trial = covered;
        }
    }
    out.write(code, entries);
    // The decoder makes an entry of the last code too.
    out.write(end, entries + 1);
    if out.pending_count > 0 {
        out.bytes.push(out.pending as u8);
    }
    out.bytes
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::compress;

    fn decoded(compressed: Vec<u8>, width: u16, height: u16) -> Vec<u8> {
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[0; 768]).unwrap();
        let frame = gif::Frame { width, height, buffer: compressed.into(), ..Default::default() };
        encoder.write_lzw_pre_encoded_frame(&frame).unwrap();
        let file = encoder.into_inner().unwrap();
        let mut options = gif::DecodeOptions::new();
        options.check_lzw_end_code(true);
        options.read_info(&file[..]).unwrap().read_next_frame().unwrap().unwrap().buffer.to_vec()
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 64,
            rng_seed: RngSeed::Fixed(12),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_gif_crate_reads_it_back(
            depth in 2..=8_u8,
            runs in prop::collection::vec((any::<u8>(), 1..4_usize), 1..20_000),
            short in 1..600_usize,
        ) {
            let runs = runs.into_iter().map(|(pixel, length)| vec![pixel >> (8 - depth); length]);
            let pixels: Vec<u8> = runs.flatten().collect();
            for pixels in [&pixels[..], &pixels[..short.min(pixels.len())]] {
                prop_assert!(decoded(compress(pixels, depth), pixels.len() as u16, 1) == pixels);
            }
        }
    }

    #[test]
    fn a_blank_picture_is_learnt_once() {
        let pixels = vec![0; 4096 * 4096];
        let compressed = compress(&pixels, 2);
        // A code for each length of run up to 4090, then 2050 more of the longest.
        assert!(compressed.len() < (4090 + 2060) * 12 / 8);
        assert!(decoded(compressed, 4096, 4096) == pixels);
    }
}
