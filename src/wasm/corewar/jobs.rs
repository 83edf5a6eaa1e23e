//! Long jobs, which the page gives to workers of their own.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Battle;
use super::editor::thrown;
use crate::corewar::{Comparer, DumpCycles, Levels, Match, MatchResult, Verdict};
use crate::page::corewar::{self as page, ContestRecord, ContestStep, Lineup};

/// Plays a match. Reaching the process limit is a result, and not an error.
#[wasm_bindgen(js_name = playMatch)]
pub fn play_match(next: Ts<Match>) -> Result<Ts<MatchResult>, JsError> {
    Ok(next.to_rust()?.play()?.into_ts()?)
}

#[wasm_bindgen]
pub struct Contest(page::Contest);

#[wasm_bindgen]
impl Contest {
    #[wasm_bindgen(constructor)]
    pub fn new(lineup: Ts<Lineup>, seed: u32) -> Result<Self, JsError> {
        Ok(Self(page::Contest::new(lineup.to_rust()?, seed).map_err(thrown)?))
    }

    #[wasm_bindgen(js_name = leftOut)]
    pub fn left_out(&self) -> Vec<String> {
        self.0.left_out.clone()
    }

    pub fn step(&mut self, result: Option<Ts<MatchResult>>) -> Result<Ts<ContestStep>, JsError> {
        Ok(self.0.step(result.map(|it| it.to_rust()).transpose()?).into_ts()?)
    }

    #[wasm_bindgen(js_name = endSearch)]
    pub fn end_search(&mut self) {
        self.0.end_search();
    }

    pub fn record(&self, last: Option<Ts<ContestRecord>>) -> Result<Ts<ContestRecord>, JsError> {
        Ok(self.0.record(last.map(|it| it.to_rust()).transpose()?).into_ts()?)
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

/// Compares another VM's `-v` output or dump with a battle that has not started.
#[wasm_bindgen]
pub struct LogCheck(Comparer);

#[wasm_bindgen]
impl LogCheck {
    /// Without `dump_cycle`, the cycle of a dump is worked out.
    #[wasm_bindgen(constructor)]
    pub fn new(battle: &Battle, dump_cycle: Option<u32>) -> Self {
        let dumps = dump_cycle.map_or(DumpCycles::Unknown, |it| {
            DumpCycles::At(battle.0.dialect().cycles_before_dump(it))
        });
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
