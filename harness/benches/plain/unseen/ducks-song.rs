fn ducks(count: u32) -> String {
    if count == 0 {
        String::from("no little ducks")
    } else if count == 1 {
        String::from("1 little duck")
    } else {
        format!("{} little ducks", count)
    }
}

fn main() {
    for count in (1..=20).rev() {
        println!("{} went paddling down the stream,", ducks(count));
        println!("Down the stream and under the old stone bridge.");
        println!("One stayed behind under the old stone bridge,");
        println!("And {} came paddling up the stream.", ducks(count - 1));
        println!();
    }
}
