use std::collections::HashMap;

fn main() {
    let mut family_of = HashMap::new();
    for name in ["violin", "viola", "cello", "harp", "banjo", "mandolin"] {
        family_of.insert(name, "strings");
    }
    for name in ["flute", "piccolo", "oboe", "clarinet", "bassoon"] {
        family_of.insert(name, "woodwind");
    }
    for name in ["trumpet", "trombone", "tuba", "cornet", "bugle"] {
        family_of.insert(name, "brass");
    }
    for name in ["timpani", "marimba", "gong", "triangle", "tambourine", "cymbals"] {
        family_of.insert(name, "percussion");
    }

    for instrument in std::env::args().skip(1) {
        let family = family_of.get(instrument.as_str()).unwrap();
        println!("{}", family);
    }
}
