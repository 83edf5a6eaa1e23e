//! Any damage to a true log gives a verdict, and the same one however the log is cut into pieces.
#![no_main]

mod damage;

use std::sync::LazyLock;

use zeroplayer::corewar::{Battle, Comparer, DumpCycles, Levels, Log, Settings, assemble};

const SOURCE: &[u8] = b".name \"a\"\n.comment \"\"\nlive %-1\nst r1, 40\nfork %20\naff r1\n";

fn battle() -> Battle {
    let champion = assemble(SOURCE).champion.expect("the source is valid");
    Battle::new(&[champion], Settings::default()).expect("the champion fits")
}

/// The log of the battle at each of the 32 levels of detail, with a dump on the way.
static LOGS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let log_at = |mask| {
        let mut battle = battle();
        let mut log = Log::new(Vec::new(), Levels::from_mask(mask) | Levels::AFF, &battle);
        log.introduce();
        battle.run_until(30, &mut log);
        log.dump(&battle, 64);
        battle.run_until(u32::MAX, &mut log);
        log.announce(&battle);
        log.flush().expect("it is in memory");
        log.into_inner()
    };
    (0..32).map(log_at).collect()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let &[mask, stated, dumps, piece, ref damage @ ..] = bytes else { return };
    let log = damage::damaged(&LOGS[usize::from(mask % 32)], damage);
    let dumps = match dumps {
        0..128 => DumpCycles::Unknown,
        128..192 => DumpCycles::At(u32::from(dumps - 128)),
        _ => DumpCycles::Every(u32::from(dumps - 192)),
    };
    let verdict = |piece_length| {
        let mut comparer = Comparer::new(&battle(), Levels::from_mask(stated.into()), dumps);
        log.chunks(piece_length).all(|piece| comparer.push(piece));
        comparer.finish()
    };
    assert_eq!(verdict(usize::from(piece) + 1), verdict(4096));
});
