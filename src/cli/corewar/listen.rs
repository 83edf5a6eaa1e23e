//! `corewar --listen`: shows the battles that a server receives.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::mpsc::Receiver;

use super::server::{self, Event};
use super::view;
use crate::cli::Failure;
use crate::cli::terminal::{printable, warn};
use crate::corewar::Snapshot;

pub(super) fn run(address: &str) -> Result<(), Failure> {
    let listener = match address.parse::<u16>() {
        Ok(port) => TcpListener::bind((Ipv4Addr::LOCALHOST, port)),
        Err(_) => TcpListener::bind(address),
    };
    let listener = listener.map_err(|error| match error.kind() {
        ErrorKind::InvalidInput => {
            Failure::Usage(format!("--listen {address}: expected PORT or ADDRESS:PORT"))
        }
        _ => Failure::at(address, format!("cannot listen: {error}")),
    })?;
    let address = listener.local_addr()?;
    let events = server::start(listener)?;
    if io::stdout().is_terminal() {
        view::watch_server(address, events)
    } else {
        print_events(address, &events)
    }
}

/// With no terminal to draw on, each battle is a few lines of text.
fn print_events(address: SocketAddr, events: &Receiver<Event>) -> Result<(), Failure> {
    let mut out = io::stdout();
    writeln!(out, "Listening on {address}")?;
    for event in events {
        match event {
            Event::Connected(client) => writeln!(out, "Battle from {client}")?,
            Event::Frame(Snapshot { status, .. }) => {
                if let Some(winner) = status.winner {
                    let name = printable(&status.players[usize::from(winner - 1)].name);
                    writeln!(out, "Player {winner}, \"{name}\", won in cycle {}", status.cycle)?;
                }
            }
            Event::Dropped(message) => warn(message),
        }
    }
    Ok(())
}
