//! The soup of `RANDOMIZE`, cell for cell as LifeViewer makes it.

use rc4::{KeyInit, Rc4, StreamCipher};

use crate::life::{Builder, Family, Rule, Universe, UniverseError};

/// The longest side.
pub(super) const MAX_SIDE: u64 = 4096;

/// What `RANDSEED`, `RANDWIDTH`, `RANDHEIGHT` and `RANDFILL` set.
#[derive(Clone)]
pub(super) struct Soup {
    pub seed: Option<String>,
    pub width: u64,
    pub height: u64,
    pub percent: f64,
    /// `RANDOMIZE2`: only the states 0 and 1.
    pub has_two_states: bool,
}

impl Default for Soup {
    fn default() -> Self {
        Self { seed: None, width: 64, height: 64, percent: 50.0, has_two_states: false }
    }
}

/// A number that differs from one call to the next.
fn fresh_seed() -> u32 {
    // The standard library has no source of randomness in a browser.
    #[cfg(all(target_arch = "wasm32", feature = "js"))]
    return (js_sys::Math::random() * f64::from(u32::MAX)) as u32;
    #[cfg(not(all(target_arch = "wasm32", feature = "js")))]
    return std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0) as u32;
}

impl Soup {
    pub fn size(&self, rule: &Rule) -> (u64, u64) {
        (self.width, if rule.family() == Family::Wolfram { 1 } else { self.height })
    }

    /// Its cells on the unbounded plane, with their top left at (0, 0).
    pub fn cells(&self, rule: &Rule) -> Result<Universe, UniverseError> {
        let seed = self.seed.clone().unwrap_or_else(|| fresh_seed().to_string());
        let key: Vec<u8> = seed.encode_utf16().map(|unit| unit as u8).take(256).collect();
        let mut stream = Rc4::new_from_slice(&key).expect("a word has from 1 to 256 bytes");
        let mut draw = || {
            let mut bytes = [0; 8];
            stream.apply_keystream(&mut bytes);
            u64::from_le_bytes(bytes) as f64 / 64f64.exp2()
        };
        let has_two_states = self.has_two_states || rule.family() == Family::History;
        let live_states = if has_two_states { 1 } else { rule.states() - 1 };
        let (mut builder, (width, height)) =
            (Builder::new(rule.clone().with_grid(None)), self.size(rule));
        for index in 0..(width * height) as i64 {
            if draw() <= self.percent / 100.0 {
                let state = (1 + (draw() * f64::from(live_states)) as u16).min(live_states);
                builder.run(index % width as i64, index / width as i64, 1, state as u8)?;
            }
        }
        builder.finish()
    }
}
