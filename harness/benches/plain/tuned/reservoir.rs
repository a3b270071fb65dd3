use std::io::{self, BufWriter, Write};

const CAPACITY: u32 = 50_000;
const WEEKLY_DEMAND: u32 = 2_400;
const RESERVE: u32 = 8_000;
const INFLOW_CYCLE: [u32; 4] = [3_100, 900, 0, 1_750];

#[derive(Debug, Clone)]
struct Reservoir {
    level: u32,
}

impl Reservoir {
    fn full() -> Self {
        Self { level: CAPACITY }
    }

    fn advance(&mut self, inflow: u32) {
        let evaporation = self.level / 100;
        self.level = (self.level + inflow).min(CAPACITY) - evaporation - WEEKLY_DEMAND;
    }

    fn percent(&self) -> u32 {
        self.level * 100 / CAPACITY
    }
}

fn main() -> io::Result<()> {
    let stdout = io::stdout();
    let mut out = BufWriter::new(stdout.lock());
    let mut reservoir = Reservoir::full();
    let mut week = 0;

    let last_week = loop {
        reservoir.advance(INFLOW_CYCLE[week % INFLOW_CYCLE.len()]);
        week += 1;
        writeln!(out, "week {:>2}: {:>5} ({}%)", week, reservoir.level, reservoir.percent())?;
        if reservoir.level < RESERVE {
            break week;
        }
    };
    writeln!(out, "rationing starts after week {last_week}")?;
    out.flush()?;
    Ok(())
}
