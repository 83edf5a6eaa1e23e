//! Reads a `@TABLE` section: settings, variables and transitions, of which the first that matches wins.

use rustc_hash::FxHashMap;

use super::section::{Section, parse_states, quoted};
use super::symmetry::{Ring, Symmetry};
use super::transition::{Entry, StateSet, Transition, Transitions, Variable};
use crate::life::rule::decision::CENTRE;

#[derive(Default)]
struct Reader<'a> {
    states: Option<u16>,
    ring: Option<&'static Ring>,
    symmetry_name: Option<&'a str>,
    symmetry: Option<Symmetry>,
    /// Indices into `variables`. A name can be defined again.
    names: FxHashMap<&'a str, u32>,
    variables: Vec<Variable>,
    transitions: Vec<Transition>,
}

pub(super) fn read(section: Section) -> Result<Transitions, String> {
    let mut reader = Reader::default();
    for (number, line) in section.statements() {
        match (line.split_once(':'), line.split_once(char::is_whitespace)) {
            (Some((key, value)), _) => reader.set(key.trim(), value.trim()),
            (_, Some((word, rest))) if word.eq_ignore_ascii_case("var") => reader.define(rest),
            _ => reader.add_transition(line),
        }
        .map_err(|cause| section.error(number, cause))?;
    }
    reader.finish().map_err(|cause| section.error(section.line, cause))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| letter == ',' || letter.is_whitespace())
        .filter(|word| !word.is_empty())
}

const MISSING_SETTINGS: &str = "a table starts with n_states:, neighborhood: and symmetries:";

impl<'a> Reader<'a> {
    fn set(&mut self, key: &str, value: &'a str) -> Result<(), String> {
        let is_change = match key.to_ascii_lowercase().as_str() {
            "n_states" if self.variables.is_empty() || self.states == value.parse().ok() => {
                let states = parse_states(value)?;
                self.states.replace(states) != Some(states)
            }
            "n_states" => return Err("n_states changes after a variable".into()),
            "neighborhood" | "neighbourhood" => {
                let ring = Ring::named(value)?;
                self.ring.replace(ring).is_none_or(|old| old.neighbours != ring.neighbours)
            }
            "symmetries" => self.symmetry_name.replace(value) != Some(value),
            _ => return Err(format!("a table has no setting {}", quoted(key))),
        };
        // Refused as ambiguous: Golly applies a late setting to the earlier transitions too, and LifeViewer does not.
        if is_change && !self.transitions.is_empty() {
            return Err(format!("{key} changes after a transition; give it once, at the start"));
        }
        if let (Some(ring), Some(name)) = (self.ring, self.symmetry_name) {
            self.symmetry = Some(ring.symmetry(name)?);
        }
        Ok(())
    }

    fn state(&self, word: &str) -> Result<u8, String> {
        let states = self.states.ok_or(MISSING_SETTINGS)?;
        match word.parse::<u64>() {
            Ok(state) if state < states.into() => Ok(state as u8),
            Ok(state) => Err(format!("there is no state {state}: n_states is {states}")),
            Err(_) => Err(format!("{} is neither a state nor a variable", quoted(word))),
        }
    }

    fn define(&mut self, definition: &'a str) -> Result<(), String> {
        const FORM: &str = "a variable is defined as in var a={0,1,2}";
        let (name, members) = definition.split_once(['=', '{']).ok_or(FORM)?;
        let mut variable = Variable { values: Vec::new(), set: StateSet::default() };
        for word in members.split(['{', '}']).flat_map(words) {
            let values = match self.names.get(word) {
                Some(&earlier) => &self.variables[earlier as usize].values[..],
                None => &[self.state(word)?],
            };
            for &value in values {
                if !variable.set.contains(value) {
                    variable.set.insert(value);
                    variable.values.push(value);
                }
            }
        }
        if variable.values.is_empty() || words(name).count() != 1 {
            return Err(FORM.into());
        }
        self.names.insert(name.trim(), self.variables.len() as u32);
        self.variables.push(variable);
        Ok(())
    }

    /// Splits a transition into its entries: the centre, the neighbours and the new state.
    fn split<'b>(&self, line: &'b str, length: usize) -> Result<Vec<&'b str>, String> {
        let first = words(line).next().unwrap_or_default();
        let has_no_commas = self.states <= Some(10)
            && !line.contains(',')
            && first.bytes().all(|byte| byte.is_ascii_digit())
            && (self.variables.is_empty() || first.len() >= length);
        let entries: Vec<&str> = if has_no_commas {
            let characters = line.split_inclusive(|_| true);
            characters.filter(|digit| !digit.trim().is_empty()).take(length).collect()
        } else {
            words(line).take(length).collect()
        };
        if entries.len() < length {
            let count = entries.len();
            return Err(format!("a transition has {length} entries, and this has {count}"));
        }
        Ok(entries)
    }

    fn add_transition(&mut self, line: &str) -> Result<(), String> {
        let (Some(_), Some(ring), Some(_)) = (self.states, self.ring, &self.symmetry) else {
            return Err(MISSING_SETTINGS.into());
        };
        let words = self.split(line, ring.neighbours.len() + 2)?;
        let is_bound = |word: &&str| {
            self.names.contains_key(word) && words.iter().filter(|&other| other == word).count() > 1
        };
        // Sorted by name, which is the order in which Golly tries their values.
        let mut bound: Vec<&str> = Vec::new();
        for word in words.iter().copied().filter(is_bound) {
            if let Err(index) = bound.binary_search(&word) {
                bound.insert(index, word);
            }
        }
        let entry = |word: &&str| match (bound.binary_search(word), self.names.get(word)) {
            (Ok(index), _) => Ok(Entry::Bound(index as u8)),
            (_, Some(&index)) => Ok(match self.variables[index as usize].values[..] {
                [state] => Entry::State(state),
                _ => Entry::AnyOf(index),
            }),
            _ => self.state(word).map(Entry::State),
        };
        let (inputs, output) = (&words[..words.len() - 1], &words[words.len() - 1]);
        let transition = Transition {
            inputs: inputs.iter().map(entry).collect::<Result<_, _>>()?,
            output: entry(output)?,
            bound: bound.iter().map(|name| self.names[name]).collect(),
        };
        if let Entry::AnyOf(_) = transition.output {
            let name = quoted(output);
            return Err(format!("the new state is the variable {name}, which no input binds"));
        }
        self.transitions.try_reserve(1).map_err(|_| "there is not enough memory for the table")?;
        self.transitions.push(transition);
        Ok(())
    }

    fn finish(self) -> Result<Transitions, String> {
        let (Some(states), Some(ring)) = (self.states, self.ring) else {
            return Err(MISSING_SETTINGS.into());
        };
        Ok(Transitions {
            states,
            inputs: [&[CENTRE], ring.neighbours].concat(),
            symmetry: self.symmetry.unwrap_or(Symmetry::AnyOrder),
            variables: self.variables,
            list: self.transitions,
        })
    }
}
