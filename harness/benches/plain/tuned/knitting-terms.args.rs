use std::env;

fn abbreviation(term: &str) -> &'static str {
    match term {
        "knit" => "k",
        "purl" => "p",
        "yarn over" => "yo",
        "cast on" => "CO",
        "bind off" => "BO",
        "slip" => "sl",
        "increase" => "inc",
        "decrease" => "dec",
        "repeat" => "rep",
        "round" => "rnd",
        "stitch" => "st",
        "together" => "tog",
        "right side" => "RS",
        "wrong side" => "WS",
        "place marker" => "pm",
        "cable needle" => "cn",
        _ => "?",
    }
}

fn main() {
    for term in env::args().skip(1) {
        println!("{}", abbreviation(&term));
    }
}
