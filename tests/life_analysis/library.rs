//! Every file in `patterns/life` states its category and its claims, which are proved here.

use std::collections::BTreeSet;
use std::fs;

use zeroplayer::life::analysis::Report;
use zeroplayer::life::format::{Format, read, write};
use zeroplayer::life::{BigUint, Universe};

use crate::report;

const CATEGORIES: [&str; 8] =
    ["growth", "gun", "methuselah", "oscillator", "puffer", "spaceship", "still life", "torus"];

fn library() -> Vec<(String, Universe)> {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/patterns/life"));
    let files = folder.expect("the library").map(|entry| entry.expect("a file").path());
    let open = |path: std::path::PathBuf| {
        let (name, bytes) = (path.display().to_string(), fs::read(&path).expect("a file"));
        let loaded = read(&bytes).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert!(loaded.warnings.is_empty(), "{name}: {:?}", loaded.warnings);
        let mut rewritten = Vec::new();
        write(&loaded.universe, Format::Rle, &mut rewritten).expect("a small pattern");
        assert!(rewritten == bytes, "tidy it with: life -I {name} -i 0 -o {name}");
        (name, loaded.universe)
    };
    files.filter(|path| path.extension().is_some_and(|it| it == "rle")).map(open).collect()
}

fn field<'a>(universe: &'a Universe, label: &str) -> Vec<&'a str> {
    universe.metadata().comments.iter().filter_map(|line| line.strip_prefix(label)).collect()
}

fn after(universe: &Universe, generations: &str) -> Universe {
    let mut later = universe.clone();
    later.advance(generations.parse::<BigUint>().expect("a number")).expect("enough memory");
    later
}

/// A headline in the form that claims take: lower case, and with no direction.
fn as_claim(report: &Report) -> String {
    let headline = report.headline().to_lowercase();
    match headline.split_once(", moving ") {
        Some((kind, motion)) => format!("{kind} {}", motion.split_once(' ').unwrap_or_default().1),
        None => headline,
    }
}

#[test]
fn every_claim_is_true() {
    for (name, universe) in library() {
        let report = std::cell::LazyCell::new(|| report(&universe));
        for claim in field(&universe, "Claim: ") {
            let truth = match claim.split(' ').collect::<Vec<_>>()[..] {
                ["has", _, "cells", "at", "generation", generation] => {
                    let cells = after(&universe, generation).population();
                    format!("has {cells} cells at generation {generation}")
                }
                ["returns", "after", generations, "generations"] => {
                    let steps = generations.parse().unwrap();
                    let evolution = universe.evolve_many(steps).unwrap();
                    assert_eq!(evolution.loops_to, Some(0), "{name}");
                    format!("returns after {} generations", evolution.states.len())
                }
                ["ends", "with", _, "cells"] => {
                    format!("ends with {} cells", report.final_population.clone().unwrap())
                }
                _ => as_claim(&report),
            };
            assert_eq!(claim, truth, "{name}");
        }
    }
}

#[test]
fn the_library_is_broad_and_every_entry_is_complete() {
    let library = library();
    let (mut categories, mut rules) = (BTreeSet::new(), BTreeSet::new());
    for (name, universe) in &library {
        let (category, claims) = (field(universe, "Category: "), field(universe, "Claim: "));
        assert!(universe.metadata().name.is_some(), "{name} has no name");
        assert!(category.len() == 1 && !claims.is_empty(), "{name} needs a category and a claim");
        assert!(universe.metadata().comments.len() > claims.len() + 1, "{name} has no description");
        categories.extend(category);
        rules.insert(universe.rule().clone().with_grid(None).to_string());
    }
    assert_eq!(Vec::from_iter(categories), CATEGORIES);
    assert!(library.len() >= 50 && rules.len() >= 10);
}
