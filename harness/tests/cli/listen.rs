//! `golf import --listen`, on a port of its own choosing.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::json;

use crate::fixture::Fixture;

const EXTENSION: &str = "chrome-extension://abc";

/// Ends the listener even if the test fails.
struct Listening(Child);

impl Drop for Listening {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// The status of the reply.
fn post(address: &str, origin: &str, body: &str) -> u16 {
    send(address, "POST", origin, body).split(' ').nth(1).unwrap().parse().unwrap()
}

fn send(address: &str, method: &str, origin: &str, body: &str) -> String {
    let (mut stream, mut reply) = (TcpStream::connect(address).unwrap(), String::new());
    let head = format!("Host: localhost\r\nOrigin: {origin}\r\nContent-Type: application/json");
    write!(stream, "{method} / HTTP/1.1\r\n{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len())
        .unwrap();
    stream.read_to_string(&mut reply).unwrap();
    reply
}

fn problem(name: &str, page: &str, output: &str) -> String {
    let (url, tests) =
        (format!("https://example.com/{page}"), [json!({"input": "1", "output": output})]);
    json!({"name": name, "url": url, "tests": tests, "batch": {"id": "1", "size": 3}}).to_string()
}

#[test]
fn a_contest_is_imported_a_web_page_is_refused_and_nothing_is_overwritten() {
    let fixture = Fixture::empty();
    let mut command = fixture.command(&["import", "--listen", "--port", "0"]);
    let mut golf = Listening(command.stdout(Stdio::piped()).spawn().unwrap());
    let mut lines = BufReader::new(golf.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    let greeting = lines.next().unwrap();
    let address = greeting.split([' ', ';']).nth(2).unwrap();
    let port = address.strip_prefix("127.0.0.1:").unwrap();
    fixture.golf(&["import", "--listen", "--port", port]).exits(2).says(&["cannot listen"]);

    let _idle = TcpStream::connect(address).unwrap();
    for (name, page, output) in
        [("A. Sum", "1a", "2"), ("../..", "1b", "3"), ("A. Sum", "2a", "4"), ("A. Sum", "1a", "5")]
    {
        assert_eq!(post(address, EXTENSION, &problem(name, page, output)), 200);
    }
    assert_eq!(post(address, "https://example.com", &problem("Page", "p", "6")), 403);
    assert_eq!(post(address, EXTENSION, "[]"), 400);
    let allowed = format!("Access-Control-Allow-Origin: {EXTENSION}\r\n");
    assert!(
        send(address, "OPTIONS", EXTENSION, "").starts_with(&format!("HTTP/1.1 204 \r\n{allowed}"))
    );
    assert!(!send(address, "OPTIONS", "https://example.com", "").contains("Access-Control"));
    for (puzzle, output) in [("a-sum", "2\n"), ("problem", "3\n"), ("a-sum-2", "4\n")] {
        assert_eq!(fixture.read(&format!("cases/{puzzle}/sample-1.out")), output);
    }
    assert_eq!(std::fs::read_dir(fixture.path("cases")).unwrap().count(), 3);

    // SAFETY: no pointers, and the child has not been waited for, so the id is still its own.
    unsafe { libc::kill(golf.0.id() as i32, libc::SIGINT) };
    let said = Vec::from_iter(lines).join("\n");
    assert!(said.contains("cases/a-sum: it exists already") && said.contains("the web page"));
    assert!(golf.0.wait().unwrap().success());
}
