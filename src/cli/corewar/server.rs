//! Takes battles from TCP clients, one after another.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, SendError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use crate::corewar::{FrameError, Snapshot};

/// How long a client may take over a whole frame, or stay silent while another waits its turn.
const TIME_LIMIT: Duration = Duration::from_secs(5);

/// What the server has to show.
pub(super) enum Event {
    Connected(SocketAddr),
    /// A battle's last frame is the one with a winner.
    Frame(Snapshot),
    /// A battle ends without a winner, and this says why.
    Dropped(String),
}

/// Serves on a thread of its own.
pub(super) fn start(listener: TcpListener) -> io::Result<Receiver<Event>> {
    // The queue is short, so that pausing the view soon blocks the client.
    let (sender, events) = mpsc::sync_channel(8);
    thread::Builder::new().spawn(move || Server { listener, sender, waiting: None }.run())?;
    Ok(events)
}

struct Server {
    listener: TcpListener,
    sender: SyncSender<Event>,
    waiting: Option<(TcpStream, SocketAddr)>,
}

impl Server {
    /// Serves one client after another, until the events' receiver is dropped.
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
        Ok((stream, client))
    }

    /// Passes on one battle's frames.
    fn receive(&mut self, stream: TcpStream) -> Result<(), String> {
        let mut stream = BufReader::new(TimedStream { stream, deadline: Instant::now() });
        let mut frames = 0u64;
        loop {
            stream.get_mut().restart();
            match stream.fill_buf() {
                Ok([]) if frames == 0 => return Err("it left without sending a frame".into()),
                Ok([]) => return Err(format!("it left after frame {frames}, with no winner")),
                Ok(_) => frames += 1,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                // A silent client, such as a VM in a debugger, is dropped only if another is waiting.
                Err(error) if is_timeout(&error) => {
                    self.waiting = self.accept(false).ok();
                    if self.waiting.is_some() {
                        return Err("it fell silent, and another client is waiting".into());
                    }
                    continue;
                }
                Err(error) => return Err(error.to_string()),
            }
            stream.get_mut().restart();
            let snapshot = Snapshot::read_frame(&mut stream).map_err(|error| match error {
                FrameError::Io(error) if is_timeout(&error) => {
                    let seconds = TIME_LIMIT.as_secs();
                    format!("the frame is not whole after {seconds} seconds (frame {frames})")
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

/// A stream with a deadline. A socket's own time-out restarts with each byte, so a slow sender would never hit it.
struct TimedStream {
    stream: TcpStream,
    deadline: Instant,
}

impl TimedStream {
    fn restart(&mut self) {
        self.deadline = Instant::now() + TIME_LIMIT;
    }
}

impl Read for TimedStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() {
            return Err(ErrorKind::TimedOut.into());
        }
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}

fn is_timeout(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut)
}
