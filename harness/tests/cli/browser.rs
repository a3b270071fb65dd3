//! A hostile report in a real browser. `make test-browser` runs this, and screenshots are left
//! in `target/browser/`. `CHROMIUM` names the browser if it is not `chromium` on `PATH`.

use std::fs;
use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::net::TcpListener;
use std::os::unix::fs::MetadataExt;
use std::process::{Child, ChildStdout, Command, Stdio};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::fixture::{eventually, repository};
use crate::report::hostile;

/// Chromium, driven by its DevTools protocol over a pair of pipes.
struct Browser {
    child: Child,
    replies: BufReader<ChildStdout>,
    calls: u64,
    /// The tab that calls go to, once there is one.
    session: Option<Value>,
    _profile: TempDir,
}

impl Browser {
    fn start() -> Self {
        let profile = TempDir::new().unwrap();
        let is_root = profile.path().metadata().unwrap().uid() == 0;
        let flags = "--headless --remote-debugging-pipe --disable-gpu --disable-quic --no-first-run \
            --disable-background-networking --disable-component-update --disable-sync";
        // The protocol is spoken on descriptors 3 and 4.
        let script = r#"exec "${CHROMIUM:-chromium}" "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#;
        let mut child = Command::new("sh")
            .args(["-c", script, "sh"])
            .args(flags.split(' '))
            .arg("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
            .arg(format!("--user-data-dir={}", profile.path().display()))
            // Chromium refuses to start its sandbox as root.
            .args(is_root.then_some("--no-sandbox"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let replies = BufReader::new(child.stdout.take().unwrap());
        let mut browser = Self { child, replies, calls: 0, session: None, _profile: profile };
        let tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attach = json!({"targetId": tab["targetId"], "flatten": true});
        browser.session = Some(browser.call("Target.attachToTarget", attach)["sessionId"].take());
        browser
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        const ABSENT: &str = "chromium does not answer; install it, or name it in CHROMIUM";
        self.calls += 1;
        let mut request = json!({"id": self.calls, "method": method, "params": params});
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        write!(self.child.stdin.as_ref().unwrap(), "{request}\0").expect(ABSENT);
        loop {
            let mut message = Vec::new();
            self.replies.read_until(0, &mut message).unwrap();
            message.pop().expect(ABSENT);
            let mut reply: Value = serde_json::from_slice(&message).unwrap();
            if reply["id"] == self.calls {
                assert!(reply["error"].is_null(), "{method}: {reply}");
                return reply["result"].take();
            }
        }
    }

    fn evaluate(&mut self, expression: &str) -> Value {
        let request = json!({"expression": expression, "returnByValue": true});
        let mut reply = self.call("Runtime.evaluate", request);
        assert!(reply["exceptionDetails"].is_null(), "{expression}: {reply}");
        reply["result"]["value"].take()
    }

    /// Loads a page and unfolds all of it.
    fn open(&mut self, url: &str) {
        self.call("Page.navigate", json!({"url": url}));
        eventually(|| {
            self.evaluate("location.protocol == 'file:' && document.readyState") == "complete"
        });
        self.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)");
    }

    fn screenshot(&mut self, name: &str) {
        let reply = self.call("Page.captureScreenshot", json!({"captureBeyondViewport": true}));
        let folder = repository().join("target/browser");
        fs::create_dir_all(&folder).unwrap();
        let picture = STANDARD.decode(reply["data"].as_str().unwrap()).unwrap();
        fs::write(folder.join(name).with_extension("png"), picture).unwrap();
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Chromium ends, with all its helpers, once its pipe is closed.
        drop(self.child.stdin.take());
        let _ = self.child.wait();
    }
}

#[test]
#[ignore = "needs chromium: run `make test-browser`"]
fn a_hostile_report_runs_nothing_loads_nothing_and_fits_every_screen() {
    let bait = TcpListener::bind("127.0.0.1:0").unwrap();
    bait.set_nonblocking(true).unwrap();
    let fixture = hostile(&format!("http://{}/bait.png", bait.local_addr().unwrap()));
    fixture.golf(&["report", "--out", "report.html"]).exits(1);

    let mut browser = Browser::start();
    // The escaping must hold without the policy's help.
    browser.call("Page.enable", json!({}));
    browser.call("Page.setBypassCSP", json!({"enabled": true}));
    browser.open(&format!("file://{}", fixture.path("report.html").display()));
    let active = "script, img, iframe, [onerror], [onload], a[href^=javascript]";
    assert_eq!(browser.evaluate(&format!("document.querySelectorAll('{active}').length")), 0);
    assert_eq!(browser.evaluate("document.querySelectorAll('svg').length"), 1);
    let text = browser.evaluate("document.body.innerText");
    assert!(text.as_str().unwrap().contains("<script>ran=1</script>"), "{text}");

    for (scheme, is_dark) in [("light", false), ("dark", true)] {
        let features = json!([{"name": "prefers-color-scheme", "value": scheme}]);
        browser.call("Emulation.setEmulatedMedia", json!({"features": features}));
        let red = "+getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]";
        assert_eq!(browser.evaluate(&format!("{red} < 128")), is_dark);
        for (screen, width, mobile) in [("desktop", 1200, false), ("phone", 320, true)] {
            let metrics =
                json!({"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": mobile});
            browser.call("Emulation.setDeviceMetricsOverride", metrics);
            browser.screenshot(&format!("{screen}-{scheme}"));
            let page_width = browser.evaluate("document.documentElement.scrollWidth");
            assert!(page_width.as_u64().unwrap() <= width, "{screen}: {page_width} wide");
            let clipped = "[...document.querySelectorAll('.answers, .answers pre')]\
                .filter(box => box.scrollWidth > box.clientWidth).map(box => box.innerText)";
            assert_eq!(browser.evaluate(clipped), json!([]), "{screen}");
        }
    }
    assert_eq!(browser.evaluate("'ran' in window"), false);
    assert_eq!(bait.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}
