use std::collections::BTreeSet;
use std::error::Error;
use std::io::{self, Read};
use std::num::ParseIntError;
use std::ops::RangeInclusive;

type Page = u16;

const PAGES_PER_SHEET: usize = 4;

fn parse_range(item: &str) -> Result<RangeInclusive<Page>, ParseIntError> {
    let (first, last) = item.split_once('-').unwrap_or((item, item));
    let (first, last): (Page, Page) = (first.parse()?, last.parse()?);
    Ok(first.min(last)..=first.max(last))
}

fn parse_selection(text: &str) -> Result<BTreeSet<Page>, ParseIntError> {
    let mut pages = BTreeSet::new();
    for item in text.split(',') {
        pages.extend(parse_range(item)?);
    }
    Ok(pages)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text)?;
    let pages: Vec<Page> = parse_selection(text.trim_end())?.into_iter().collect();

    for (index, sheet) in pages.chunks(PAGES_PER_SHEET).enumerate() {
        let listing = sheet.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
        println!("sheet {}: {}", index + 1, listing);
    }
    Ok(())
}
