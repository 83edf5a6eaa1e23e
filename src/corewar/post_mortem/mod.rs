//! Why a battle went as it did for each player, and where each spent its cycles.

mod findings;
mod profile;
mod recorder;
mod verdict;

pub use findings::{Finding, FindingKind};
pub use profile::{LineProfile, LoopProfile, Profile};
use recorder::Recorder;

use super::program::Program;
use super::rules::Settings;
use super::vm::{Battle, BattleError, Halt};

/// What `corewar --explain --json` prints.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct PostMortem {
    /// The version of this format: 1.
    pub version: u32,
    /// The battle's length.
    pub cycles: u32,
    /// The winner's number, if it has one.
    pub winner: Option<u8>,
    /// Why it ended as it did, as a sentence.
    pub verdict: String,
    /// What stopped it before its end, if anything did. The verdict says so too.
    #[serde(skip)]
    pub halt: Option<Halt>,
    /// The players, in order of their numbers.
    pub players: Vec<PlayerReport>,
}

/// What a player's processes did, and what was done to them.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PlayerReport {
    /// From 1.
    pub number: u8,
    /// The champion's name.
    pub name: String,
    /// The cycle in which it was last reported alive, or 0.
    pub last_live: u32,
    /// The `live`s that its processes ran: for nobody, for player 1, for player 2 and so on.
    pub lives: Vec<u64>,
    /// In order of cycle: the first opponent's byte that it ran, the `live`s that it ran for others, and its deaths.
    pub findings: Vec<Finding>,
    /// Empty for a `.cor` file.
    pub profile: Profile,
}

/// Plays a battle to its end, and reports on each player.
pub fn explain(programs: &[Program], settings: Settings) -> Result<PostMortem, BattleError> {
    let champions: Vec<_> = programs.iter().map(|it| it.champion().clone()).collect();
    let mut battle = Battle::new(&champions, settings)?;
    let mut recorder = Recorder::new(&battle);
    battle.run_until(u32::MAX, &mut recorder);
    let players = battle.status().players.into_iter().zip(programs).map(|(status, program)| {
        let number = status.number;
        let lives = &recorder.player(number).lives[..=programs.len()];
        PlayerReport {
            number,
            name: status.name,
            last_live: status.last_live,
            lives: lives.iter().map(|lives| lives.map_or(0, |it| it.count)).collect(),
            findings: findings::of(number, &recorder, programs, &battle),
            profile: Profile::new(program, battle.load_address(number), &recorder, &battle),
        }
    });
    Ok(PostMortem {
        version: 1,
        cycles: battle.cycle(),
        winner: battle.winner(),
        verdict: battle.verdict().unwrap_or_default(),
        halt: battle.halt(),
        players: players.collect(),
    })
}
