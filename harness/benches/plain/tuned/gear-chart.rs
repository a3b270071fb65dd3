use std::io::{BufWriter, Result, Write, stdout};

const CHAINRINGS: [u32; 2] = [34, 50];
const SPROCKETS: [u32; 8] = [11, 13, 15, 18, 21, 24, 28, 32];
const WHEEL_METRES: f64 = 2.105;
const CADENCE_RPM: f64 = 90.0;

#[derive(Clone, Copy, Debug)]
struct Gear {
    front: u32,
    rear: u32,
}

impl Gear {
    fn ratio(self) -> f64 {
        f64::from(self.front) / f64::from(self.rear)
    }

    fn speed_kmh(self) -> f64 {
        self.ratio() * WHEEL_METRES * CADENCE_RPM * 60.0 / 1000.0
    }
}

fn gears() -> impl Iterator<Item = Gear> {
    CHAINRINGS
        .into_iter()
        .flat_map(|front| SPROCKETS.into_iter().map(move |rear| Gear { front, rear }))
}

fn write_chart(out: &mut impl Write, gears: &[Gear]) -> Result<()> {
    writeln!(out, "gear  ratio  km/h")?;
    for gear in gears {
        writeln!(out, "{}x{} {:>5.2} {:>5.1}", gear.front, gear.rear, gear.ratio(), gear.speed_kmh())?;
    }
    Ok(())
}

fn main() -> Result<()> {
    let mut sorted: Vec<Gear> = gears().collect();
    sorted.sort_by(|a, b| a.ratio().total_cmp(&b.ratio()));

    let mut out = BufWriter::new(stdout().lock());
    write_chart(&mut out, &sorted)?;
    out.flush()
}
