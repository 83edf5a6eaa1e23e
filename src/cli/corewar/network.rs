//! Battles over TCP: the VM as a client, and the viewer as a server.

use std::io::{self, BufRead, BufReader, ErrorKind, IsTerminal, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, SendError, SyncSender};
use std::thread;
use std::time::Duration;

use super::view;
use crate::cli::Failure;
use crate::cli::terminal::{printable, warn};
use crate::corewar::{Battle, FrameError, Snapshot};

/// How long a client may stall inside a frame, or between frames while another waits its turn.
const PATIENCE: Duration = Duration::from_secs(5);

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

    /// Waits while the viewer is behind, which is how it sets the pace.
    pub fn send(&mut self, battle: &Battle) -> Result<(), Failure> {
        self.stream.write_all(&battle.snapshot().to_frame()).map_err(|error| {
            let cycle = battle.cycle();
            Failure::at(&self.address, format!("lost the viewer in cycle {cycle}: {error}"))
        })
    }
}

/// What the server has to show.
pub(super) enum Event {
    Connected(SocketAddr),
    /// A battle's last frame is the one with a winner.
    Frame(Snapshot),
    /// A battle ends without a winner, and this says why.
    Dropped(String),
}

pub(super) fn listen(address: &str) -> Result<(), Failure> {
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
    // A short queue, so that a paused view holds the client back.
    let (sender, events) = mpsc::sync_channel(8);
    thread::Builder::new().spawn(move || Server { listener, sender, waiting: None }.run())?;
    if io::stdout().is_terminal() {
        view::watch_server(address, events)
    } else {
        narrate(address, &events)
    }
}

/// With no terminal to draw on, each battle is a few lines of text.
fn narrate(address: SocketAddr, events: &Receiver<Event>) -> Result<(), Failure> {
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

struct Server {
    listener: TcpListener,
    sender: SyncSender<Event>,
    waiting: Option<(TcpStream, SocketAddr)>,
}

impl Server {
    /// Serves one client after another, until nobody takes the events.
    fn run(mut self) -> Result<(), SendError<Event>> {
        loop {
            match self.waiting.take().map_or_else(|| self.accept(true), Ok) {
                Ok((stream, client)) => {
                    self.sender.send(Event::Connected(client))?;
                    if let Err(cause) = self.receive(stream) {
                        self.sender.send(Event::Dropped(format!("Dropped {client}: {cause}")))?;
                    }
                }
                Err(error) => {
                    self.sender.send(Event::Dropped(format!("Cannot accept a client: {error}")))?;
                    thread::sleep(Duration::from_secs(1));
                }
            }
        }
    }

    fn accept(&self, wait: bool) -> io::Result<(TcpStream, SocketAddr)> {
        self.listener.set_nonblocking(!wait)?;
        let (stream, client) = self.listener.accept()?;
        stream.set_nonblocking(false)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        Ok((stream, client))
    }

    /// Passes on one battle's frames.
    fn receive(&mut self, stream: TcpStream) -> Result<(), String> {
        let mut stream = BufReader::new(stream);
        let mut frames = 0u64;
        loop {
            match stream.fill_buf() {
                Ok([]) if frames == 0 => return Err("it left without sending a frame".into()),
                Ok([]) => return Err(format!("it left after frame {frames}, with no winner")),
                Ok(_) => frames += 1,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                // A VM that sits in a debugger may stay, as long as it keeps nobody out.
                Err(error) if is_timeout(&error) => {
                    self.waiting = self.accept(false).ok();
                    match self.waiting {
                        Some(_) => {
                            return Err("it fell silent, and another client is waiting".into());
                        }
                        None => continue,
                    }
                }
                Err(error) => return Err(error.to_string()),
            }
            let snapshot = Snapshot::read_frame(&mut stream).map_err(|error| match error {
                FrameError::Io(error) if is_timeout(&error) => {
                    format!("the frame is short, and no more of it comes (frame {frames})")
                }
                error => format!("{error} (frame {frames})"),
            })?;
            let is_last = snapshot.status.winner.is_some();
            self.sender.send(Event::Frame(snapshot)).map_err(|_| "the viewer has closed")?;
            if is_last {
                return Ok(());
            }
        }
    }
}

fn is_timeout(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut)
}
