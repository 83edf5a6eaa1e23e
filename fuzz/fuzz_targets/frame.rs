//! Any TCP frame is read or refused, and what is read can be sent on.
#![no_main]

use zeroplayer::corewar::{MEM_SIZE, Snapshot};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Few random frames have a valid length, so the bytes also serve as the start of a body.
    let body = [bytes, &[0; 3 * MEM_SIZE]].concat();
    let padded = [&b"CWAR\0\x01"[..], &(body.len() as u32).to_be_bytes(), &body].concat();
    for mut frame in [bytes, &padded] {
        if let Ok(snapshot) = Snapshot::read_frame(&mut frame) {
            let again = Snapshot::read_frame(&mut &snapshot.to_frame()[..]).expect("it is ours");
            assert_eq!(again.cells, snapshot.cells);
            assert_eq!(again.status.cycle, snapshot.status.cycle);
        }
    }
});
