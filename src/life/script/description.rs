//! The comments without their scripts.

use crate::life::Metadata;

impl Metadata {
    /// The comments as they are meant for people: one to a line, without LifeViewer scripts.
    ///
    /// ```
    /// let loaded = zeroplayer::life::format::read(b"#C A block. [[ ZOOM 8 ]]\n2o$2o!")?;
    /// assert_eq!(loaded.universe.metadata().description(), "A block.");
    /// # Ok::<(), zeroplayer::life::format::ReadError>(())
    /// ```
    pub fn description(&self) -> String {
        let mut is_open = false;
        let mut is_script = |word: &str| {
            let is_script = is_open || word == "[[";
            is_open = is_script && word != "]]";
            is_script
        };
        let shown = self.comments.iter().filter_map(|comment| {
            let words = comment.split_inclusive([' ', '\t']);
            let text: String = words.filter(|word| !is_script(word.trim_end())).collect();
            (text.len() == comment.len() || !text.trim().is_empty())
                .then(|| text.trim_end().to_owned())
        });
        shown.collect::<Vec<_>>().join("\n").trim_matches('\n').to_owned()
    }
}
