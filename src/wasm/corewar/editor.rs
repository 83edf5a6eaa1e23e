//! The page's [`BattleEditor`](page::BattleEditor). Work is given a number of milliseconds.

use js_sys::{Object, Reflect, Uint8Array, Uint32Array};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Battle;
use crate::corewar::{self, Levels, PostMortem};
use crate::page::corewar::{
    self as page, ActionOutcome, BattleAction, BattleFrameRequest, BattleState, ChampionFile,
    ContestField, ContestPlan, DialectReference, Excerpt, Lineup, ProcessReport, Refusal, Replay,
    Sample, ShelfImport, ShelfSave,
};
use crate::wasm::clock::after;

pub(super) fn thrown(refusal: Refusal) -> JsError {
    JsError::new(&refusal.to_string())
}

fn list<T: Tsify + Serialize>(items: &[T]) -> Result<Vec<Ts<T>>, JsError> {
    items.iter().map(|item| Ok(item.into_ts()?)).collect()
}

#[wasm_bindgen(typescript_custom_section)]
const ARENA_FRAME: &str = "
/** A frame, with an array for each fact about the cells. */
export interface ArenaFrame extends BattleFrame {
    memory: Uint8Array;
    /** The player who loaded or last wrote the cell, or 0. */
    owners: Uint8Array;
    /** The player of the newest process on the cell, or 0. */
    occupied: Uint8Array;
    writeCycles: Uint32Array;
    liveCycles: Uint32Array;
}";

#[wasm_bindgen(js_name = dialectReferences)]
pub fn dialect_references() -> Result<Vec<Ts<DialectReference>>, JsError> {
    list(&DialectReference::all())
}

#[wasm_bindgen]
#[derive(Default)]
pub struct BattleEditor(page::BattleEditor);

#[wasm_bindgen]
impl BattleEditor {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn apply(&mut self, action: Ts<BattleAction>) -> Result<Ts<ActionOutcome>, JsError> {
        Ok(self.0.apply(action.to_rust()?).map_err(thrown)?.into_ts()?)
    }

    pub fn state(&self) -> Result<Ts<BattleState>, JsError> {
        Ok(self.0.state().into_ts()?)
    }

    /// How many documents have been shown, and how many edits made.
    #[wasm_bindgen(js_name = revisionCounts)]
    pub fn revision(&self) -> Vec<u32> {
        <[u32; 2]>::from(self.0.revision()).into()
    }

    #[wasm_bindgen(unchecked_return_type = "ArenaFrame")]
    pub fn frame(
        &mut self,
        request: Ts<BattleFrameRequest>,
        milliseconds: f64,
    ) -> Result<Object, JsValue> {
        let request = request.to_rust().map_err(JsError::from)?;
        let playback = self.0.playback().map_err(thrown)?;
        let frame =
            playback.frame(request, after(milliseconds)).into_js()?.unchecked_into::<Object>();
        let (replay, battle) = (&playback.replay, playback.replay.battle());
        let arrays: [(_, JsValue); 5] = [
            ("memory", Uint8Array::from(&battle.memory()[..]).into()),
            ("owners", Uint8Array::from(&battle.owners()[..]).into()),
            ("occupied", Uint8Array::from(&battle.process_owners()[..]).into()),
            ("writeCycles", Uint32Array::from(&replay.write_cycles()[..]).into()),
            ("liveCycles", Uint32Array::from(replay.live_cycles()).into()),
        ];
        for (name, array) in arrays {
            Reflect::set(&frame, &name.into(), &array)?;
        }
        Ok(frame)
    }

    /// The number of the newest process on a cell.
    #[wasm_bindgen(js_name = processAt)]
    pub fn process_at(&mut self, address: u16) -> Result<Option<u32>, JsError> {
        Ok(self.replay()?.battle().process_at(address))
    }

    /// Describes `count` processes after the newest `skip`: of all, or of one player.
    pub fn processes(
        &mut self,
        skip: usize,
        count: usize,
        player: Option<u8>,
    ) -> Result<Vec<Ts<ProcessReport>>, JsError> {
        list(&self.replay()?.processes(player, skip, count))
    }

    pub fn history(&mut self) -> Result<Vec<Ts<Sample>>, JsError> {
        list(&self.replay()?.history())
    }

    /// The last `max` lines that `corewar -v MASK`, with `-a` if `aff`, has printed so far.
    pub fn log(
        &mut self,
        mask: u32,
        aff: bool,
        max: usize,
        milliseconds: f64,
    ) -> Result<Ts<Excerpt>, JsError> {
        let levels = Levels::from_mask(mask) | if aff { Levels::AFF } else { Levels::NONE };
        Ok(self.replay()?.log(levels, max, after(milliseconds)).into_ts()?)
    }

    /// The last `max` bytes that `aff` has printed.
    pub fn printed(&mut self, max: usize, milliseconds: f64) -> Result<String, JsError> {
        Ok(self.replay()?.printed(max, after(milliseconds)))
    }

    /// A copy of the battle at the cycle shown.
    pub fn battle(&mut self) -> Result<Battle, JsError> {
        Ok(Battle(self.replay()?.battle().clone()))
    }

    /// Plays the battle to its end, and reports on each player, with a profile of its source.
    pub fn explain(&self) -> Result<Ts<PostMortem>, JsError> {
        let (programs, settings) = self.0.matchup();
        Ok(corewar::explain(programs, settings)?.into_ts()?)
    }

    pub fn file(&self, player: u32, is_cor: bool) -> Result<Vec<u8>, JsError> {
        self.0.file(player, is_cor).map_err(thrown)
    }

    #[wasm_bindgen(js_name = planShelfSave)]
    pub fn plan_shelf_save(&self, player: u32) -> Result<Ts<ShelfSave>, JsError> {
        Ok(self.0.plan_shelf_save(player).map_err(thrown)?.into_ts()?)
    }

    #[wasm_bindgen(js_name = planShelfImport)]
    pub fn plan_shelf_import(
        &self,
        files: Vec<Ts<ChampionFile>>,
    ) -> Result<Ts<ShelfImport>, JsError> {
        let files = files.iter().map(Ts::to_rust).collect::<Result<Vec<_>, _>>()?;
        Ok(self.0.plan_shelf_import(&files).into_ts()?)
    }

    pub fn field(&self, plan: Ts<ContestPlan>) -> Result<Ts<ContestField>, JsError> {
        Ok(self.0.field(&plan.to_rust()?).map_err(thrown)?.into_ts()?)
    }

    pub fn lineup(&self, plan: Ts<ContestPlan>) -> Result<Ts<Lineup>, JsError> {
        Ok(self.0.lineup(&plan.to_rust()?).map_err(thrown)?.into_ts()?)
    }

    fn replay(&mut self) -> Result<&Replay, JsError> {
        Ok(&self.0.playback().map_err(thrown)?.replay)
    }
}
