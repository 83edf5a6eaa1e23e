//! Long jobs on a battle, which the page gives to workers of their own.

use js_sys::Function;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Battle;
use crate::corewar::film::{Take, film};
use crate::corewar::{self, Bout, Comparer, DumpCycles, Levels, Standing, Verdict};

#[wasm_bindgen]
impl Battle {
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
        Ok(film(self.0.clone(), &Take { cycles: first..=last, frames, delay_ms }, report)?)
    }
}

/// How another VM's output compares with the reference's.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LogVerdict {
    /// In words, on several lines.
    report: String,
    is_same: bool,
    /// Where it first differs, as far as that is known.
    cycle: Option<u32>,
    address: Option<u16>,
    process: Option<u32>,
}

/// Holds another VM's `-v` output or dump against a battle that has not started.
#[wasm_bindgen]
pub struct LogCheck(Comparer);

#[wasm_bindgen]
impl LogCheck {
    /// Without `dump_cycle`, the cycle of a dump is worked out.
    #[wasm_bindgen(constructor)]
    pub fn new(battle: &Battle, dump_cycle: Option<u32>) -> Self {
        let dumps = dump_cycle.map_or(DumpCycles::Unknown, DumpCycles::At);
        Self(Comparer::new(&battle.0, Levels::NONE, dumps))
    }

    /// Takes the next piece of the log, cut anywhere. Returns whether more is of any use.
    pub fn push(&mut self, bytes: &[u8]) -> bool {
        self.0.push(bytes)
    }

    /// Ends the log, and frees this check.
    pub fn finish(self) -> Result<Ts<LogVerdict>, JsError> {
        let verdict = self.0.finish();
        let difference = match &verdict {
            Verdict::Different(difference) => Some(difference),
            Verdict::Same(_) | Verdict::Undecided(_) => None,
        };
        let involved = difference.and_then(|difference| difference.involved);
        let verdict = LogVerdict {
            report: verdict.to_string(),
            is_same: matches!(verdict, Verdict::Same(_)),
            cycle: difference.map(|difference| difference.cycle),
            address: difference.and_then(|it| it.address).or(involved.map(|it| it.pc)),
            process: involved.map(|involved| involved.process),
        };
        Ok(verdict.into_ts()?)
    }
}

/// The results of a round robin. Entrants are known by their indices.
#[wasm_bindgen]
pub struct Tournament(corewar::Tournament);

#[wasm_bindgen]
impl Tournament {
    /// A tournament in which nothing is played yet.
    #[wasm_bindgen(constructor)]
    pub fn new(entrants: u16) -> Self {
        Self(corewar::Tournament::new(entrants.into()))
    }

    /// Notes the result of `first`, as player 1, against `second`.
    pub fn record(&mut self, first: usize, second: usize, bout: Ts<Bout>) -> Result<(), JsError> {
        self.0.record(first, second, bout.to_rust()?);
        Ok(())
    }

    /// All entrants, most wins first.
    pub fn ranking(&self) -> Result<Vec<Ts<Standing>>, JsError> {
        self.0.ranking().iter().map(|standing| Ok(standing.into_ts()?)).collect()
    }
}
