//! What the page shows of a dialect: its operations, its constants and its champions.

use serde::Serialize;

use super::library::{BUILT_IN, directive, in_dialect, name_of};
use crate::corewar::palette::OwnerColours;
use crate::corewar::{self, Dialect, Operation};

const TEMPLATE: &str = r#".name "My champion"
.comment "It stays alive"

        sti   r1, %:alive, %1
        ld    %0, r2
alive:  live  %0
        zjmp  %:alive
"#;

#[derive(Serialize, tsify::Tsify)]
struct BuiltIn {
    name: &'static str,
    summary: &'static str,
    source: String,
}

/// The numbers are the constants of the school's `op.h`.
#[derive(Serialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct DialectReference {
    dialect: Dialect,
    school: String,
    /// Without its dot.
    comment_directive: &'static str,
    operations: &'static [Operation],
    built_ins: Vec<BuiltIn>,
    /// The source that a new player starts from.
    template: String,
    /// Nobody's, and then each player's.
    colours: Vec<OwnerColours>,
    mem_size: usize,
    idx_mod: i32,
    champ_max_size: usize,
    max_players: usize,
    reg_number: usize,
    cycle_to_die: i32,
    cycle_delta: i32,
    nbr_live: u64,
    max_checks: u32,
    max_source_size: usize,
}

impl DialectReference {
    /// One for each dialect that the page offers.
    pub fn all() -> [Self; 2] {
        [Dialect::Ecole42, Dialect::ZeroOneEdu].map(Self::new)
    }

    fn new(dialect: Dialect) -> Self {
        let built_in = |source| BuiltIn {
            name: name_of(source),
            summary: directive(source, ".comment").unwrap_or_default(),
            source: in_dialect(source, dialect),
        };
        Self {
            dialect,
            school: dialect.to_string(),
            comment_directive: dialect.comment_directive(),
            operations: dialect.operations(),
            built_ins: BUILT_IN.map(built_in).into(),
            template: in_dialect(TEMPLATE, dialect),
            colours: OwnerColours::all().collect(),
            mem_size: corewar::MEM_SIZE,
            idx_mod: corewar::IDX_MOD,
            champ_max_size: corewar::CHAMP_MAX_SIZE,
            max_players: corewar::MAX_PLAYERS,
            reg_number: corewar::REG_NUMBER,
            cycle_to_die: corewar::CYCLE_TO_DIE,
            cycle_delta: corewar::CYCLE_DELTA,
            nbr_live: corewar::NBR_LIVE,
            max_checks: corewar::MAX_CHECKS,
            max_source_size: corewar::MAX_SOURCE_SIZE,
        }
    }
}
