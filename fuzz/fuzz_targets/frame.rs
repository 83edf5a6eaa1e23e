//! Any TCP frame is read or refused, and what is read can be sent on.
#![no_main]

mod damage;

use std::sync::LazyLock;

use zeroplayer::corewar::{Battle, Champion, Settings, Snapshot};

/// The magic number and the version, which the length follows.
const PREFIX: usize = 6;

static FRAME: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let champions = vec![Champion::new(b"name", b"", &[1, 2, 3]); 2];
    Battle::new(&champions, Settings::default()).expect("the champions fit").snapshot().to_frame()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let body = damage::damaged(&FRAME[PREFIX + 4..], bytes);
    let with_true_length = [&FRAME[..PREFIX], &(body.len() as u32).to_be_bytes(), &body].concat();
    for frame in [damage::damaged(&FRAME, bytes), with_true_length] {
        if let Ok(snapshot) = Snapshot::read_frame(&mut &frame[..]) {
            let ours = snapshot.to_frame();
            let again = Snapshot::read_frame(&mut &ours[..]).expect("it is ours");
            assert!(again.to_frame() == ours);
            // Only a name in Latin-1 is written otherwise than it was read.
            let is_ascii = snapshot.status.players.iter().all(|player| player.name.is_ascii());
            assert!(!is_ascii || frame.starts_with(&ours));
        }
    }
});
