use std::cmp::Reverse;
use std::io::{self, BufWriter, Write};

type Kilograms = u32;
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const PAYLOAD: Kilograms = 500;

#[derive(Debug, Default, Clone, PartialEq)]
struct Van {
    crates: Vec<Kilograms>,
}

impl Van {
    fn spare(&self) -> Kilograms {
        PAYLOAD - self.crates.iter().sum::<Kilograms>()
    }
}

fn read_weights() -> Result<Vec<Kilograms>> {
    let line = io::stdin().lines().next().ok_or("no input")??;
    let weights = line.split_whitespace().map(str::parse).collect::<std::result::Result<_, _>>()?;
    Ok(weights)
}

/// Puts each crate, heaviest first, into the first van with room.
fn load(mut weights: Vec<Kilograms>) -> Vec<Van> {
    weights.sort_unstable_by_key(|&weight| Reverse(weight));
    let mut vans: Vec<Van> = Vec::new();
    for weight in weights {
        match vans.iter_mut().find(|van| van.spare() >= weight) {
            Some(van) => van.crates.push(weight),
            None => vans.push(Van { crates: vec![weight] }),
        }
    }
    vans
}

fn main() -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    for (number, van) in (1..).zip(load(read_weights()?)) {
        write!(out, "van {number}:")?;
        for weight in &van.crates {
            write!(out, " {weight}")?;
        }
        writeln!(out, " ({} kg spare)", van.spare())?;
    }
    out.flush()?;
    Ok(())
}
