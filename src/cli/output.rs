//! Standard output, for results that hold users' text.

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use super::terminal::{printable, printable_lines};

/// Buffered standard output. A pipe or a file gets the bytes as they are, and a terminal gets
/// control characters spelt out.
pub(crate) struct Stdout {
    out: BufWriter<StdoutLock<'static>>,
    is_terminal: bool,
}

pub(crate) fn stdout() -> Stdout {
    let out = io::stdout().lock();
    Stdout { is_terminal: out.is_terminal(), out: BufWriter::with_capacity(1 << 16, out) }
}

/// Writes to standard output and flushes it, [`unless_closed`].
pub(crate) fn print(write: impl FnOnce(&mut Stdout) -> io::Result<()>) -> io::Result<()> {
    let mut out = stdout();
    unless_closed(write(&mut out).and_then(|()| out.flush()))
}

impl Write for Stdout {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.is_terminal {
            true => self.out.write_all(printable_lines(String::from_utf8_lossy(bytes)).as_bytes()),
            false => self.out.write_all(bytes),
        }?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Writes a JSON value and a newline. Control characters that JSON allows raw but a terminal would act on are escaped,
/// which leaves the value the same.
pub(crate) fn write_json(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    let mut text = String::new();
    for character in serde_json::to_string_pretty(value)?.chars() {
        if character < '\x7f'
            || printable(character.encode_utf8(&mut [0; 4])).starts_with(character)
        {
            text.push(character);
        } else {
            text += &format!("\\u{:04x}", u32::from(character));
        }
    }
    writeln!(out, "{text}")
}

/// Ignores a broken pipe, for callers that must still finish their work or set an exit status.
pub(crate) fn unless_closed(printed: io::Result<()>) -> io::Result<()> {
    printed.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
    )
}
