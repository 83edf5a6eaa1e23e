//! Saves a result, but refuses to overwrite an input file that holds more than the result would.

use std::io::Write;
use std::path::Path;

use crate::cli::guard::{self, Predecessor};
use crate::cli::terminal::{printable_lines, warn};
use crate::cli::{Failure, output};
use crate::files::OutputFile;
use crate::life::format::{self, Destination, Format, Loaded, Warning};

/// A pattern, with the file that it came from.
pub(super) struct Pattern<'a> {
    pub(super) loaded: Loaded,
    pub(super) path: Option<&'a Path>,
    /// The format that was asked for.
    pub(super) format: Option<Format>,
}

impl Pattern<'_> {
    /// The format that was asked for, or else the extension's, or else the input's.
    fn format_for(&self, destination: &Destination) -> Format {
        self.format.or(destination.implied_format()).unwrap_or(self.loaded.format)
    }

    /// Opens the output, making the checks that are possible before a run.
    pub(super) fn destination(&self, path: &Path) -> Result<Destination, Failure> {
        let destination = Destination::create(path)?;
        self.check_replacing(path, &|| self.loaded.left_out())?;
        destination.check_format(self.format_for(&destination)).map_err(Failure::usage)?;
        Ok(destination)
    }

    pub(super) fn save(&self, path: &Path, destination: Destination) -> Result<(), Failure> {
        let Loaded { universe, format: source, .. } = &self.loaded;
        let format = self.format_for(&destination);
        // In the input's own format only true losses count, since the input could not hold the rest either.
        let is_loss = |warning: &Warning| warning.is_loss() || format != *source;
        let loss = || match format::losses(universe, format, Some(*source)) {
            Ok(warnings) => warnings.into_iter().find(is_loss).map(|it| it.to_string()),
            Err(error) => Some(error.to_string()),
        };
        self.check_replacing(path, &loss)?;
        let warnings = if destination.is_terminal() {
            let (text, warnings) = format::write_to_vec(universe, format, Some(*source))?;
            let mut terminal = OutputFile::create(path)?;
            terminal.write_all(printable_lines(String::from_utf8_lossy(&text)).as_bytes())?;
            terminal.commit()?;
            warnings
        } else {
            destination.save(universe, format, Some(*source))?
        };
        warnings.iter().for_each(|warning| warn(format_args!("{}: {warning}", path.display())));
        Ok(())
    }

    pub(super) fn print(&self) -> Result<(), Failure> {
        let Loaded { universe, format: source, .. } = &self.loaded;
        let format = self.format.unwrap_or(*source);
        let mut out = output::stdout();
        let warnings = format::write_with_source(universe, format, Some(*source), &mut out)?;
        warnings.into_iter().for_each(warn);
        Ok(out.flush()?)
    }

    fn check_replacing(
        &self,
        output: &Path,
        loss: &dyn Fn() -> Option<String>,
    ) -> Result<(), Failure> {
        guard::check(output, self.path.map(|path| Predecessor { path, loss }))
    }
}
