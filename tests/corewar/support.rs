use proptest::test_runner::{Config, RngSeed};
use zeroplayer::corewar::{Battle, Champion, Levels, Log, Settings, assemble};

pub const HEADER: &str = ".name \"test\"\n.comment \"\"\n";

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(42), failure_persistence: None, ..Config::default() }
}

/// A champion from instructions separated by ` / `.
pub fn champion(code: &str) -> Champion {
    let source = format!("{HEADER}{}\n", code.replace(" / ", "\n"));
    assemble(source.as_bytes()).into_champion().expect("a valid source")
}

pub fn raw(code: &[u8]) -> Champion {
    Champion::new(b"test", b"", code)
}

pub fn battle(champions: &[Champion]) -> Battle {
    Battle::new(champions, Settings::default()).expect("a valid battle")
}

/// A battle of these champions, after this many cycles.
pub fn after(cycle: u32, codes: &[&str]) -> Battle {
    let mut battle = battle(&codes.iter().map(|code| champion(code)).collect::<Vec<_>>());
    battle.run_until(cycle, &mut ());
    battle
}

/// What `corewar -v MASK -a [-d CYCLE]` prints.
pub fn output(champions: &[Champion], mask: u32, dump: Option<u32>) -> String {
    let mut battle = battle(champions);
    let mut log = Log::new(Vec::new(), Levels::from_mask(mask) | Levels::AFF, &battle);
    log.introduce();
    battle.run_until(dump.unwrap_or(u32::MAX), &mut log);
    if battle.is_over() {
        log.announce(&battle);
    } else {
        log.dump(&battle, 64);
    }
    String::from_utf8(log.into_inner()).expect("an ASCII log")
}
