//! The soup search. Censuses pass between workers as JSON.

use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::life::search::{Census, Searcher, Seeds, SoupSymmetry};
use crate::page::life::search::{Batch, SearchFilter, SearchLog, SearchView};

/// The names of the symmetries.
#[wasm_bindgen(js_name = soupSymmetries)]
pub fn soup_symmetries() -> Vec<String> {
    SoupSymmetry::all().map(|it| it.to_string()).collect()
}

/// A census of no soups.
#[wasm_bindgen(js_name = emptyCensus)]
pub fn empty_census(rule: &str, symmetry: &str) -> Result<String, JsError> {
    Ok(serde_json::to_string(&Census::new(&rule.parse()?, symmetry.parse()?)?)?)
}

/// One worker's share of a search.
#[wasm_bindgen]
pub struct SoupRunner(Searcher);

#[wasm_bindgen]
impl SoupRunner {
    #[wasm_bindgen(constructor)]
    pub fn new(rule: &str, symmetry: &str) -> Result<SoupRunner, JsError> {
        Ok(Self(Searcher::new(&rule.parse()?, symmetry.parse()?)?))
    }

    pub fn run(&mut self, seeds: Ts<Seeds>) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0.search(&seeds.to_rust()?, || false)?)?)
    }
}

/// What all the workers have found.
#[wasm_bindgen]
pub struct SoupSearch(SearchLog);

#[wasm_bindgen]
impl SoupSearch {
    #[wasm_bindgen(constructor)]
    pub fn new(census: &str, seed: String) -> Result<SoupSearch, JsError> {
        Ok(Self(SearchLog::new(serde_json::from_str(census)?, seed)?))
    }

    pub fn claim(&mut self, last: Ts<Batch>) -> Result<Option<Ts<Seeds>>, JsError> {
        Ok(self.0.claim(last.to_rust()?)?.map(|seeds| seeds.into_ts()).transpose()?)
    }

    pub fn release(&mut self) {
        self.0.release();
    }

    pub fn add(&mut self, census: &str) -> Result<(), JsError> {
        Ok(self.0.add(serde_json::from_str(census)?)?)
    }

    pub fn soup(&self, seed: &str) -> Result<String, JsError> {
        Ok(self.0.soup(seed)?)
    }

    pub fn view(&mut self, filter: Ts<SearchFilter>) -> Result<Ts<SearchView>, JsError> {
        Ok(self.0.view(&filter.to_rust()?).into_ts()?)
    }

    pub fn census(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(self.0.census())?)
    }
}
