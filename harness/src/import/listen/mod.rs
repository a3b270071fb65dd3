//! Problems straight from the Competitive Companion extension, which posts them to localhost.

mod request;

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use anyhow::{Context, Result};
use golf_judge::process::Cancel;
use golf_judge::workspace::Workspace;
use request::{BadRequest, Connection, Request, read_request};

use super::companion;
use super::names::{numbered, plain};
use super::puzzle::{Imported, exists};

const TIME_TO_SEND: Duration = Duration::from_secs(5);
/// Several, so that an idle connection does not hold up the next.
const READERS: usize = 8;
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

pub struct Listener(TcpListener);

/// What came of one request.
pub enum Heard {
    Imported(Imported),
    /// This puzzle was made from the same problem, and is left alone.
    Present(String),
    /// With the reason.
    Refused(String),
}

/// A request's body, and where to send the status of the reply.
type Posted = (Result<Vec<u8>, BadRequest>, Sender<u16>);

impl Listener {
    /// Only programs on this machine can reach it.
    pub fn bind(port: u16) -> Result<Self> {
        TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map(Self).with_context(|| {
            format!(
                "cannot listen on port {port}; \
                 give --port another that the extension posts to, such as 1327 or 6174"
            )
        })
    }

    pub fn address(&self) -> Result<SocketAddr> {
        Ok(self.0.local_addr()?)
    }

    /// Imports each problem in turn, until `cancel` is set. A contest is a request for each.
    pub fn serve(
        self,
        workspace: &Workspace,
        cancel: &Cancel,
        mut tell: impl FnMut(Heard) -> Result<()>,
    ) -> Result<()> {
        let (post, posted) = mpsc::channel();
        for _ in 0..READERS {
            let (listener, post) = (self.0.try_clone()?, post.clone());
            // Nothing can wake a thread that waits for a connection, so it ends with the process.
            std::thread::spawn(move || read_requests(&listener, &post));
        }
        while !cancel.is_set() {
            let Ok((body, reply)) = posted.recv_timeout(BETWEEN_LOOKS) else { continue };
            let (status, heard) = match body.map(|body| receive(workspace, &body)) {
                Ok(Ok(heard)) => (200, heard),
                Ok(Err(error)) => (400, Heard::Refused(format!("{error:#}"))),
                Err(BadRequest { status, reason }) => (status, Heard::Refused(reason)),
            };
            tell(heard)?;
            let _ = reply.send(status);
        }
        Ok(())
    }
}

fn read_requests(listener: &TcpListener, post: &Sender<Posted>) {
    for stream in listener.incoming().flatten() {
        let mut connection = Connection::new(stream, TIME_TO_SEND);
        let (origin, body) = match read_request(&mut connection) {
            Ok(None) => continue,
            Ok(Some(Request { origin, body: None })) => {
                connection.reply(204, origin);
                continue;
            }
            Ok(Some(Request { origin, body: Some(body) })) => (origin, Ok(body)),
            Err(bad) => (None, Err(bad)),
        };
        let (reply, status) = mpsc::channel();
        let _ = post.send((body, reply));
        let Ok(status) = status.recv() else { return };
        connection.reply(status, origin);
    }
}

/// Names the puzzle after the problem. Contests reuse names, so another problem gets a number.
fn receive(workspace: &Workspace, body: &[u8]) -> Result<Heard> {
    let foreign = companion::read(body, "the problem", false)?;
    let title = plain(&foreign.title.as_deref().unwrap_or_default().to_lowercase(), "problem");
    let source = foreign.url.as_deref().map(str::trim).filter(|url| !url.is_empty());
    let is_same = |name: &str| {
        let statement =
            golf_judge::workspace::statement(workspace, name).ok().flatten().unwrap_or_default();
        source.is_some_and(|url| statement.contains(&format!("<{url}>")))
    };
    let name = numbered(&title).find(|name| !exists(workspace, name) || is_same(name));
    match name.unwrap_or_default() {
        name if exists(workspace, &name) => Ok(Heard::Present(name)),
        name => foreign.write(workspace, &name).map(Heard::Imported),
    }
}
