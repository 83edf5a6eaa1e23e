//! The annotated listing that the reference assembler prints with `-a`.

use std::io::{self, Write};

use super::assembly::Assembly;
use crate::corewar::operation::Opcode;

impl Assembly {
    /// Writes the annotated program as the reference's `asm -a` does, if there are no errors.
    pub fn write_listing(&self, out: &mut impl Write) -> io::Result<()> {
        let Some(champion) = &self.champion else { return Ok(()) };
        let source =
            |span: &std::ops::Range<usize>| String::from_utf8_lossy(&self.text[span.clone()]);
        writeln!(out, "Dumping annotated program on standard output")?;
        writeln!(out, "Program size : {} bytes", self.code.len())?;
        let (name, comment) = (champion.name(), champion.comment());
        out.write_all(&[b"Name : \"", name, b"\"\nComment : \"", comment, b"\"\n\n"].concat())?;

        for line in &self.lines {
            if let Some(label) = &line.label {
                writeln!(out, "{:<4}       :    {}", line.address, source(label))?;
            }
            let bytes = &self.code[line.address..][..line.size];
            let Some(opcode) = bytes.first().copied().and_then(Opcode::from_byte) else { continue };
            let operation = self.dialect.operation(opcode);
            write!(out, "{:<4} ({:<3}) :        {:<10}", line.address, line.size, operation.name)?;
            for operand in &line.operands {
                write!(out, "{:<18}", source(&operand.span))?;
            }
            let pcode = if operation.has_pcode { bytes[1].to_string() } else { String::new() };
            let start = format!("\n{:20}{:<4}{pcode:<6}", "", bytes[0]);
            write!(out, "{start}")?;
            for operand in &line.operands {
                let bytes = &self.code[operand.bytes.clone()];
                let columns: Vec<_> = bytes.iter().map(|byte| format!("{byte:<4}")).collect();
                write!(out, "{:<18}", columns.concat())?;
            }
            write!(out, "{start}")?;
            for operand in &line.operands {
                write!(out, "{:<18}", operand.value)?;
            }
            write!(out, "\n\n")?;
        }
        Ok(())
    }
}
