//! Golly's rule files. A rule takes each section from the first file of its name that has one.

mod compiler;
mod function;
mod looks;
mod matcher;
mod section;
mod symmetry;
mod table;
mod transition;
mod tree;

use super::looks::{DARK_GREY, Look};

pub(crate) use function::Function;
pub(crate) use matcher::Matcher;
pub use section::RuleFile;
use section::{MAX_RULE_FILE_BYTES, Section};

const TRANSITIONS: &[&str] = &["TABLE", "TREE"];

/// The sections that make up a rule.
pub(super) struct Definition<'a> {
    pub name: &'a str,
    first: &'a RuleFile,
    transitions: Option<Section<'a>>,
    names: Option<Section<'a>>,
    colours: Option<Section<'a>>,
    icons: Option<Section<'a>>,
}

/// The name of the file from which a rule borrows the looks that it lacks: `Foo-shared`, for `Foo-bar`.
pub(super) fn shared_name(name: &str) -> Option<String> {
    name.rsplit_once('-').map(|(prefix, _)| format!("{prefix}-shared"))
}

impl<'a> Definition<'a> {
    /// `files` have the rule's name, and `shared` its `shared_name`.
    pub fn new(name: &'a str, files: &'a [RuleFile], shared: &'a [RuleFile]) -> Option<Self> {
        let first = files.first()?;
        // A file after the one with the transitions is another rule of the same name.
        let last = files.iter().position(|file| file.section(TRANSITIONS).is_some());
        let files = &files[..last.map_or(files.len(), |last| last + 1)];
        let look = |word| files.iter().chain(shared).find_map(|file| file.section(&[word]));
        Some(Self {
            name: first.name().filter(|own| own.eq_ignore_ascii_case(name)).unwrap_or(name),
            first,
            transitions: last.and_then(|last| files[last].section(TRANSITIONS)),
            names: look("NAMES"),
            colours: look("COLORS"),
            icons: look("ICONS"),
        })
    }

    /// The text of a single rule file that has all these sections.
    pub fn text(&self) -> Result<String, String> {
        let has_heading = self.first.section(&["RULE"]).is_some();
        let own = self.first.text.lines().skip(usize::from(has_heading));
        let borrowed =
            [self.transitions, self.names, self.colours, self.icons].into_iter().flatten();
        let borrowed = borrowed.filter(|section| !std::ptr::eq(section.file, self.first));
        let lines = own.chain(borrowed.flat_map(|section| section.text.lines()));
        let body: String = lines.flat_map(|line| [line, "\n"]).collect();
        let text = format!("@RULE {}\n{}\n", self.name, body.trim_end());
        if text.len() > MAX_RULE_FILE_BYTES {
            return Err(format!("a rule file holds at most {} MiB", MAX_RULE_FILE_BYTES >> 20));
        }
        Ok(text)
    }

    /// The transition function, or `None` if the files only give names, colours or icons to a built-in rule.
    pub fn function(&self) -> Result<Option<Function>, String> {
        let Some(section) = self.transitions else { return Ok(None) };
        let function = match section.word {
            "TABLE" => {
                let table = table::read(section)?;
                compiler::compile(&table)
                    .map_or_else(|| Function::Matcher(Matcher::new(table).into()), Function::Tree)
            }
            _ => Function::Tree(tree::read(section)?),
        };
        if let state @ 1.. = function.next_state(|_| 0) {
            let cause = format!(
                "empty space would turn to state {state} everywhere; it must stay in state 0"
            );
            return Err(section.error(section.line, cause));
        }
        Ok(Some(function))
    }

    /// Overrides the rule's `looks`, one for each state, with those from the files.
    pub fn restyle(&self, looks: &mut [Look]) -> Result<(), String> {
        let has_many_states = self.transitions.is_some() && looks.len() > 2;
        // Start from Golly's default colours, which the author saw for any states that the file leaves out.
        if has_many_states || (self.colours.is_some() && looks[0].colour.is_none()) {
            looks[0].colour = Some(DARK_GREY);
            looks::spread_gradient([255, 0, 0], [255, 255, 0], looks);
        }
        if let Some(section) = self.names {
            looks::read_names(section, looks);
        }
        if let Some(section) = self.colours {
            looks::read_colours(section, looks);
        }
        self.icons.map_or(Ok(()), |section| looks::read_icons(section, looks))
    }
}
