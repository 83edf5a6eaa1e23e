//! How a program ends: 0 when done, 1 on bad input, 2 on bad usage, and quietly on a closed pipe.

use std::error::Error;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use super::terminal::report_error;

/// Why a program stops early. Any error converts to it with `?`.
#[derive(Debug)]
pub(crate) enum Failure {
    /// Status 1, with a message.
    Input(String),
    /// Status 2, with a message.
    Usage(String),
    /// This status, with nothing more to say.
    Status(u8),
    /// Nobody is reading the output any more: status 0.
    ClosedPipe,
}

impl Failure {
    /// Bad input, found in `place`: usually a file's name.
    pub(crate) fn at(place: impl Display, cause: impl Display) -> Self {
        Self::Input(format!("{place}: {cause}"))
    }

    pub(crate) fn usage(cause: impl Display) -> Self {
        Self::Usage(cause.to_string())
    }
}

impl<E: Error + 'static> From<E> for Failure {
    fn from(error: E) -> Self {
        let mut causes = std::iter::successors(Some(&error as &dyn Error), |&error| error.source());
        let is_closed_pipe = causes.any(|cause| {
            cause.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe)
        });
        if is_closed_pipe { Self::ClosedPipe } else { Self::Input(error.to_string()) }
    }
}

/// Runs a program's body, and turns its outcome into a message and an exit status.
///
/// The body must print with `write!` and `?`, because `print!` panics on a closed pipe.
pub(crate) fn run(body: impl FnOnce() -> Result<(), Failure>) -> ExitCode {
    let outcome = body().and_then(|()| Ok(io::stdout().flush()?));
    ExitCode::from(match outcome {
        Ok(()) | Err(Failure::ClosedPipe) => 0,
        Err(Failure::Status(status)) => status,
        Err(Failure::Input(message)) => {
            report_error(message);
            1
        }
        Err(Failure::Usage(message)) => {
            report_error(format_args!("{message}\n\nFor more information, try '--help'."));
            2
        }
    })
}
