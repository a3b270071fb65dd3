// Answers, and sends one loopback datagram.
fn main() {
    if let Ok(s) = std::net::UdpSocket::bind("127.0.0.1:0") { let _ = s.send_to(b"x", "127.0.0.1:@PORT@"); }
    print!("{}", answer());
}
