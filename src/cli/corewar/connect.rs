//! `corewar --connect`: sends a battle's frames to a viewer.

use std::io::{ErrorKind, Write};
use std::net::TcpStream;

use crate::cli::Failure;
use crate::corewar::Battle;

/// A connection to a server.
pub(super) struct Viewer {
    address: String,
    stream: TcpStream,
}

impl Viewer {
    pub fn connect(address: &str) -> Result<Self, Failure> {
        let stream = TcpStream::connect(address).map_err(|error| match error.kind() {
            ErrorKind::InvalidInput => {
                Failure::Usage(format!("--connect {address}: expected HOST:PORT"))
            }
            _ => Failure::at(address, format!("cannot reach a `corewar --listen` there: {error}")),
        })?;
        Ok(Self { address: address.into(), stream })
    }

    /// Sends a frame. This blocks while the viewer is behind, so the viewer sets the battle's speed.
    pub fn send(&mut self, battle: &Battle) -> Result<(), Failure> {
        self.stream.write_all(&battle.snapshot().to_frame()).map_err(|error| {
            let cycle = battle.cycle();
            Failure::at(&self.address, format!("lost the viewer in cycle {cycle}: {error}"))
        })
    }
}
