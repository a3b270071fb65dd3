use std::fmt;
use std::io;

type Minutes = u32;

const MINUTES_PER_DAY: Minutes = 24 * 60;
const REGULAR_LIMIT: Minutes = 8 * 60;
const REGULAR_CENTS: u32 = 28;
const OVERTIME_CENTS: u32 = 42;

#[derive(Debug, Clone, Copy)]
struct Money(u32);

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "${}.{:02}", self.0 / 100, self.0 % 100)
    }
}

fn parse_time(text: &str) -> Option<Minutes> {
    let (hours, minutes) = text.split_once(':')?;
    let hours: Minutes = hours.parse().ok()?;
    let minutes: Minutes = minutes.parse().ok()?;
    (hours < 24 && minutes < 60).then_some(hours * 60 + minutes)
}

/// The length of a shift, which may run past midnight.
fn shift_length(text: &str) -> Option<Minutes> {
    let (start, end) = text.split_once('-')?;
    Some((parse_time(end)? + MINUTES_PER_DAY - parse_time(start)?) % MINUTES_PER_DAY)
}

fn main() -> io::Result<()> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;

    let Some(worked) = shift_length(line.trim()) else {
        println!("invalid shift");
        return Ok(());
    };
    let overtime = worked.saturating_sub(REGULAR_LIMIT);
    let pay = Money((worked - overtime) * REGULAR_CENTS + overtime * OVERTIME_CENTS);
    println!("{worked} min ({overtime} overtime): {pay}");
    Ok(())
}
