//! Any `.cor` file is read or refused. What is read can fight, and disassembles to its own source.
#![no_main]

use zeroplayer::corewar::{Battle, Champion, Settings, assemble, disassemble};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Few random files have a valid header, so the bytes also serve as the code behind one.
    let wrapped = Champion::new(b"name", b"comment", bytes).to_cor();
    for champion in [bytes, &wrapped].into_iter().filter_map(|file| Champion::from_cor(file).ok()) {
        let disassembly = disassemble(&champion);
        if disassembly.problems.is_empty() {
            let again = assemble(&disassembly.source).champion.expect("the source is valid");
            assert_eq!(again.to_cor(), champion.to_cor());
        }
        if let Ok(mut battle) = Battle::new(&[champion], Settings::default()) {
            battle.run_until(1200, &mut ());
        }
    }
});
