use std::io::{self, BufRead, BufWriter, Write};

type Floor = i32;

const BASEMENT: Floor = -2;
const ROOF: Floor = 9;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Command {
    Up,
    Down,
    Ground,
    Open,
}

impl Command {
    fn from_char(symbol: char) -> Option<Self> {
        match symbol {
            'U' => Some(Self::Up),
            'D' => Some(Self::Down),
            'G' => Some(Self::Ground),
            'O' => Some(Self::Open),
            _ => None,
        }
    }
}

#[derive(Debug, Default)]
struct Lift {
    floor: Floor,
    travelled: u32,
}

impl Lift {
    fn move_to(&mut self, target: Floor) {
        let target = target.clamp(BASEMENT, ROOF);
        self.travelled += self.floor.abs_diff(target);
        self.floor = target;
    }
}

fn main() -> io::Result<()> {
    let mut line = String::new();
    io::stdin().lock().read_line(&mut line)?;
    let mut out = BufWriter::new(io::stdout().lock());

    let mut lift = Lift::default();
    for command in line.chars().filter_map(Command::from_char) {
        match command {
            Command::Up => lift.move_to(lift.floor + 1),
            Command::Down => lift.move_to(lift.floor - 1),
            Command::Ground => lift.move_to(0),
            Command::Open => writeln!(out, "doors open at {}", lift.floor)?,
        }
    }
    writeln!(out, "travelled {} floors", lift.travelled)?;
    out.flush()
}
