//! Checks a rule file before the page keeps it, since keeping it replaces another of its name.

use crate::life::{Rule, RuleError, RuleFile};

/// Builds the file's rule, and drops it.
pub fn check_rule_file(file: &RuleFile) -> Result<(), RuleError> {
    let own = file.name().unwrap_or_default();
    // A `-shared` file only lends colours and icons to other rules, so it is tried on a built-in one.
    let name = if own.ends_with("-shared") { "WireWorld" } else { own };
    Rule::parse_with(name, &|wanted| Vec::from_iter((wanted == name).then(|| file.clone())))
        .map(drop)
}
