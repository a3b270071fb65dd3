const DAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const THINGS: [&str; 7] = [
    "A map of the road to the sea.",
    "Two woollen socks, and",
    "Three tins of beans,",
    "Four paper lanterns,",
    "Five yards of rope,",
    "Six wooden spoons,",
    "Seven jars of honey,",
];

fn main() {
    for (index, day) in DAYS.iter().enumerate() {
        println!("On {} I opened my suitcase", day);
        println!("And into my suitcase I put");
        for thing in (0..=index).rev() {
            println!("{}", THINGS[thing]);
        }
        println!();
    }
}
