//! Corewar for JavaScript: `assemble` and `Battle` for everyone, and what the page needs besides.

mod authoring;
mod debugger;
mod jobs;

use js_sys::Uint8Array;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::corewar::replay::Program;
use crate::corewar::{self, Champion, Settings, Status, Variant};

/// What can be chosen about a battle.
#[derive(serde::Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct BattleOptions {
    /// The VM to imitate. By default, the reference.
    #[tsify(optional)]
    variant: Option<Variant>,
    /// The battle is stopped rather than have more processes than this.
    #[tsify(optional)]
    process_limit: Option<u32>,
}

fn settings(options: Option<Ts<BattleOptions>>) -> Result<Settings, JsError> {
    let usual = Settings::default();
    let Some(options) = options else { return Ok(usual) };
    let BattleOptions { variant, process_limit } = options.to_rust()?;
    Ok(Settings {
        variant: variant.unwrap_or(usual.variant),
        process_limit: process_limit.unwrap_or(usual.process_limit),
    })
}

/// Each file is a source or a `.cor`.
fn programs(files: &[Uint8Array]) -> Result<Vec<Program>, JsError> {
    let read = |(player, file): (u32, &Uint8Array)| {
        let refusal = |cause: &str| JsError::new(&format!("player {player}: {cause}"));
        if !file.is_instance_of::<Uint8Array>() {
            return Err(refusal("a champion must be a Uint8Array, as `assemble` returns"));
        }
        Program::read(&file.to_vec()).map_err(|error| refusal(&error.to_string()))
    };
    (1..).zip(files).map(read).collect()
}

fn champions(files: &[Uint8Array]) -> Result<Vec<Champion>, JsError> {
    Ok(programs(files)?.iter().map(|program| program.champion().clone()).collect())
}

/// Assembles a champion into the bytes of its `.cor` file.
///
/// Throws an `Error` that names the line, the column and the cause of the first mistake.
#[wasm_bindgen]
pub fn assemble(source: &str) -> Result<Vec<u8>, JsError> {
    Ok(corewar::assemble(source.as_bytes()).into_champion()?.to_cor())
}

/// A battle of one to four champions.
#[wasm_bindgen]
pub struct Battle(corewar::Battle);

#[wasm_bindgen]
impl Battle {
    /// Loads the bytes of `.cor` or `.s` files as players 1, 2 and so on.
    #[wasm_bindgen(constructor)]
    pub fn new(
        files: Vec<Uint8Array>,
        options: Option<Ts<BattleOptions>>,
    ) -> Result<Self, JsError> {
        Ok(Self(corewar::Battle::new(&champions(&files)?, settings(options)?)?))
    }

    /// Plays to the end, or until `cycle` cycles are done. Throws at the process limit.
    pub fn run(&mut self, cycle: Option<u32>) -> Result<(), JsError> {
        self.0.run_until(cycle.unwrap_or(u32::MAX), &mut ());
        self.0.halt().map_or(Ok(()), |halt| Err(halt.into()))
    }

    /// The winner's number, from 1, once the battle is over.
    pub fn winner(&self) -> Option<u8> {
        self.0.winner()
    }

    /// Cycles played.
    pub fn cycle(&self) -> u32 {
        self.0.cycle()
    }

    /// A copy of the arena's 4096 bytes.
    pub fn memory(&self) -> Vec<u8> {
        self.0.memory().to_vec()
    }

    /// The figures of the battle and of each player.
    pub fn status(&self) -> Result<Ts<Status>, JsError> {
        Ok(self.0.status().into_ts()?)
    }
}
