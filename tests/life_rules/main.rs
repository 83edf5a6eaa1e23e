//! Rule files, the built-in tables and Larger than Life's notations, cell by cell, and changes of rule.
#![cfg(not(target_arch = "wasm32"))]

mod built_in;
mod larger;
mod looks;
mod tables;
mod universe;

use zeroplayer::life::{Rule, RuleError, RuleFile};

/// The rule of this name, from files that are in order of preference.
fn rule_from(name: &str, files: &[&str]) -> Result<Rule, RuleError> {
    let all: Vec<RuleFile> =
        files.iter().flat_map(|text| RuleFile::split("my.rule", 1, text)).collect();
    Rule::parse_with(name, &|name| {
        all.iter().filter(|file| file.name() == Some(name)).cloned().collect()
    })
}

fn rule_of(sections: &str) -> Result<Rule, RuleError> {
    rule_from("Test", &[&format!("@RULE Test\n{sections}")])
}

/// The next state of the centre, among cells that are written as three rows of three.
fn next(rule: &Rule, cells: [u8; 9]) -> u8 {
    rule.next_state(false, (1, 1), |x, y| cells[(3 * y + x) as usize])
}
