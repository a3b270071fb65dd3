//! One HTTP request, read within limits, and accepted only if no web page could have made it.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use bytesize::ByteSize;

const LARGEST_HEAD: ByteSize = ByteSize::kib(16);
const LARGEST_BODY: ByteSize = ByteSize::mib(16);
const MOST_HEADERS: usize = 64;
/// A browser never lets a page claim one of these as its origin.
const EXTENSION_SCHEMES: [&str; 3] =
    ["chrome-extension://", "moz-extension://", "safari-web-extension://"];

const PERMISSIONS: &str = "Access-Control-Allow-Methods: POST\r\n\
    Access-Control-Allow-Headers: Content-Type\r\nAccess-Control-Allow-Private-Network: true\r\n";

#[derive(Debug, PartialEq)]
pub struct BadRequest {
    pub status: u16,
    pub reason: String,
}

#[derive(Debug, PartialEq)]
pub struct Request {
    /// The extension that sent it, if one did.
    pub origin: Option<String>,
    /// `None` for a preflight, by which a browser asks whether it may post.
    pub body: Option<Vec<u8>>,
}

/// A connection on which all reading ends at one time, however slowly the bytes come.
pub struct Connection {
    stream: TcpStream,
    deadline: Instant,
}

impl Connection {
    pub fn new(stream: TcpStream, time: Duration) -> Self {
        Self { stream, deadline: Instant::now() + time }
    }

    /// The sender may be gone, as the extension waits for only half a second.
    pub fn reply(mut self, status: u16, origin: Option<String>) {
        let allowed =
            origin.map(|origin| format!("Access-Control-Allow-Origin: {origin}\r\n{PERMISSIONS}"));
        let allowed = allowed.unwrap_or_default();
        let head = format!(
            "HTTP/1.1 {status} \r\n{allowed}Content-Length: 0\r\nConnection: close\r\n\r\n"
        );
        let _ = self.stream.write_all(head.as_bytes());
        // To close with bytes unread would reset the connection, and lose the reply.
        let _ = self.stream.shutdown(Shutdown::Write);
        let _ = io::copy(&mut self, &mut io::sink());
    }
}

impl Read for Connection {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A time of zero is an error.
        self.stream
            .set_read_timeout(Some(self.deadline.saturating_duration_since(Instant::now())))?;
        self.stream.read(buffer)
    }
}

/// An acceptable request. `None` if nothing came: browsers open spare connections.
pub fn read_request(mut from: impl Read) -> Result<Option<Request>, BadRequest> {
    let cut_short = || bad_request(408, "it was cut short, or came too slowly");
    let mut bytes = Vec::new();
    let (start, (origin, length)) = loop {
        let mut chunk = [0; 4096];
        match from.read(&mut chunk) {
            Ok(count @ 1..) => bytes.extend(&chunk[..count]),
            _ if bytes.is_empty() => return Ok(None),
            _ => return Err(cut_short()),
        }
        let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&bytes) {
            Ok(httparse::Status::Complete(start)) => break (start, accept(&request)?),
            Ok(_) if bytes.len() as u64 <= LARGEST_HEAD.0 => {}
            _ => return Err(bad_request(400, "it is not HTTP, or its headers are too long")),
        }
    };
    let Some(length) = length else { return Ok(Some(Request { origin, body: None })) };
    let mut body = Vec::new();
    match bytes[start..].chain(from).take(length).read_to_end(&mut body) {
        Ok(count) if count as u64 == length => Ok(Some(Request { origin, body: Some(body) })),
        _ => Err(cut_short()),
    }
}

/// Its origin, and the length of its body unless it is a preflight.
fn accept(request: &httparse::Request) -> Result<(Option<String>, Option<u64>), BadRequest> {
    // Repeated headers are joined as HTTP says, so that none can hide behind another.
    let header = |name: &str| {
        let all = request.headers.iter().filter(|header| header.name.eq_ignore_ascii_case(name));
        let values = Vec::from_iter(all.map(|header| String::from_utf8_lossy(header.value)));
        (!values.is_empty()).then(|| values.join(",").to_lowercase())
    };
    let is_extension = |origin: &str| {
        EXTENSION_SCHEMES.iter().any(|scheme| origin.starts_with(scheme)) && !origin.contains(',')
    };
    if let Some(origin) = header("origin").filter(|origin| !is_extension(origin)) {
        return Err(bad_request(403, format!("it comes from the web page `{origin:.80}`")));
    }
    // A page can point its own name at this machine, but must then send that name.
    let host = header("host").unwrap_or_default();
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
    if !["localhost", "127.0.0.1"].contains(&name.map_or(&*host, |(name, _)| name)) {
        return Err(bad_request(403, format!("it is addressed to `{host:.80}`, not to localhost")));
    }
    match request.method {
        Some("POST") => {}
        Some("OPTIONS") => return Ok((header("origin"), None)),
        _ => return Err(bad_request(405, "it is not a POST")),
    }
    // A page may send this type only after asking, and only an extension is told yes.
    let kind = header("content-type").unwrap_or_default();
    if kind.split(';').next().map(str::trim) != Some("application/json") {
        return Err(bad_request(415, "its content type is not application/json"));
    }
    match header("content-length").and_then(|length| length.parse().ok()) {
        Some(length) if length <= LARGEST_BODY.0 => Ok((header("origin"), Some(length))),
        Some(_) => Err(bad_request(413, format!("it is larger than the limit of {LARGEST_BODY}"))),
        None => Err(bad_request(411, "it does not give its length")),
    }
}

fn bad_request(status: u16, reason: impl Into<String>) -> BadRequest {
    BadRequest { status, reason: reason.into() }
}

#[cfg(test)]
mod tests {
    use std::net::{Ipv4Addr, TcpListener};

    use super::*;

    const SENT: &str = "POST / HTTP/1.1\r\nHost: localhost:10043\r\nOrigin: moz-extension://1a\r\n\
        Content-Type: application/json\r\nContent-Length: 2\r\n\r\n{}";

    fn status(old: &str, new: &str) -> u16 {
        match read_request(SENT.replace(old, new).as_bytes()) {
            Ok(request) => {
                assert_eq!(request.unwrap().body.unwrap(), b"{}");
                200
            }
            Err(bad) => bad.status,
        }
    }

    #[test]
    fn the_extension_and_plain_programs_are_heard() {
        for (old, new) in [
            ("moz", "chrome"),
            ("Origin: moz-extension://1a\r\n", ""),
            ("localhost:10043", "127.0.0.1"),
            ("/json", "/JSON; charset=utf-8"),
        ] {
            assert_eq!(status(old, new), 200, "{new}");
        }
        assert_eq!(read_request(&b""[..]), Ok(None));
    }

    #[test]
    fn all_that_a_page_can_send_is_refused_and_so_is_what_passes_a_limit() {
        for (old, new, expected) in [
            ("moz-extension://1a", "https://a.example", 403),
            ("moz-extension://1a", "http://localhost:10043", 403),
            ("moz-extension://1a", "null", 403),
            ("1a\r\n", "1a\r\norigin: null\r\n", 403),
            ("localhost", "localhost.a.example", 403),
            ("Host", "Guest", 403),
            ("POST", "PUT", 405),
            ("application/json", "text/plain; application/json", 415),
            ("Content-Length: 2", "Transfer-Encoding: chunked", 411),
            ("Length: 2", "Length: 16777217", 413),
            ("Length: 2", "Length: 3", 408),
            ("1a", &"a".repeat(1 << 15), 400),
            ("POST /", "\0", 400),
        ] {
            assert_eq!(status(old, new), expected, "{new:.40}");
        }
    }

    #[test]
    fn a_sender_that_stalls_is_given_up() {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let _silent = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let connection = Connection::new(listener.accept().unwrap().0, Duration::from_millis(20));
        assert_eq!(read_request(b"POST".chain(connection)).unwrap_err().status, 408);
    }
}
