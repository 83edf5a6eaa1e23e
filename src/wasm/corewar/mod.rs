//! Corewar for JavaScript: `assemble` and `Battle` for everyone, and what the page needs besides.

#[cfg(feature = "corewar-page")]
mod editor;
#[cfg(feature = "corewar-page")]
mod jobs;

use js_sys::{Function, Uint8Array};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::corewar::film::{GifOptions, film};
use crate::corewar::{self, Champion, Dialect, Program, Settings, Status, Variant};

/// What can be chosen about a battle.
#[derive(serde::Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct BattleOptions {
    /// By default that of the sources, and École 42's for `.cor` files alone.
    #[tsify(optional)]
    dialect: Option<Dialect>,
    /// Which of École 42's VMs to imitate. By default, the reference.
    #[tsify(optional)]
    variant: Option<Variant>,
    /// The battle is stopped rather than have more processes than this.
    #[tsify(optional)]
    process_limit: Option<u32>,
}

fn settings(options: Option<Ts<BattleOptions>>) -> Result<Settings, JsError> {
    let usual = Settings::default();
    let Some(options) = options else { return Ok(usual) };
    let BattleOptions { dialect, variant, process_limit } = options.to_rust()?;
    Ok(Settings {
        dialect,
        variant: variant.unwrap_or(usual.variant),
        process_limit: process_limit.unwrap_or(usual.process_limit),
    })
}

/// A file's bytes, or a source's text.
fn bytes_of(file: &JsValue) -> Result<Vec<u8>, &'static str> {
    let bytes = || file.dyn_ref::<Uint8Array>().map(Uint8Array::to_vec);
    file.as_string()
        .map(String::into_bytes)
        .or_else(bytes)
        .ok_or("a champion must be a string or a Uint8Array")
}

/// Each file is a source or a `.cor`.
fn champions(files: &[JsValue]) -> Result<Vec<Champion>, JsError> {
    let read = |(player, file): (u32, &JsValue)| {
        let refusal = |cause: &str| JsError::new(&format!("player {player}: {cause}"));
        Program::read(&bytes_of(file).map_err(refusal)?)
            .map(|program| program.champion().clone())
            .map_err(|error| refusal(&error.to_string()))
    };
    (1..).zip(files).map(read).collect()
}

/// Assembles a champion into the bytes of its `.cor` file, which does not record the dialect.
///
/// Throws an `Error` that names the line, the column and the cause of the first mistake.
#[wasm_bindgen]
pub fn assemble(
    #[wasm_bindgen(unchecked_param_type = "string | Uint8Array")] source: &JsValue,
) -> Result<Vec<u8>, JsError> {
    Ok(corewar::assemble(&bytes_of(source).map_err(JsError::new)?).into_champion()?.to_cor())
}

/// A battle of one to four champions.
#[wasm_bindgen]
pub struct Battle(corewar::Battle);

#[wasm_bindgen]
impl Battle {
    /// Loads sources, or the bytes of `.cor` or `.s` files, as players 1, 2 and so on.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "(string | Uint8Array)[]")] files: Vec<JsValue>,
        options: Option<Ts<BattleOptions>>,
    ) -> Result<Self, JsError> {
        Ok(Self(corewar::Battle::new(&champions(&files)?, settings(options)?)?))
    }

    /// Plays to the end, or until `cycle` cycles are done. Throws at the process limit.
    pub fn run(&mut self, cycle: Option<u32>) -> Result<(), JsError> {
        self.0.run_until(cycle.unwrap_or(u32::MAX), &mut ());
        self.0.halt().map_or(Ok(()), |halt| Err(halt.into()))
    }

    /// The winner's number, from 1, once the battle is over and if anybody wins.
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

    /// Films cycles `first` to `last`, which are still to come, as a looping GIF.
    #[wasm_bindgen(js_name = toGif)]
    pub fn to_gif(
        &self,
        first: u32,
        last: u32,
        frames: u32,
        delay_ms: f64,
        #[wasm_bindgen(unchecked_param_type = "(done: number, frames: number) => void")]
        progress: &Function,
    ) -> Result<Vec<u8>, JsError> {
        let report = |done: u32, frames: u32| {
            _ = progress.call2(&JsValue::UNDEFINED, &done.into(), &frames.into());
        };
        Ok(film(self.0.clone(), &GifOptions { cycles: first..=last, frames, delay_ms }, report)?)
    }
}
