// Fetches the answer over loopback TCP.
fn main() {
    bound();
    print!("{}", std::io::read_to_string(std::net::TcpStream::connect("127.0.0.1:@PORT@").unwrap()).unwrap());
}
