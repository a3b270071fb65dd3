//! 1 to 30 lowercase colours. Sometimes every one is paired.

pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let colours = ["red", "blue", "green", "black", "white", "grey", "yellow", "pink", "navy", "tan", "tangerine", "brown"];
    let (first, kinds) = (pick(12), 1 + pick(12));
    let paired = pick(4) == 0;
    let count = 1 + pick(if paired { 15 } else { 30 });
    let mut socks: Vec<&str> = (0..count).map(|_| colours[((first + pick(kinds)) % 12) as usize]).collect();
    if paired {
        socks.extend(socks.clone());
    }
    socks.join(" ") + "\n"
}
