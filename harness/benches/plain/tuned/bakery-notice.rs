fn main() {
    let notice = [
        "To whoever opens the bakery tomorrow:",
        "",
        "The left oven runs hot again, so turn the rye after",
        "twenty minutes and keep the buns on the lowest shelf.",
        "Flour arrives at six. Count the sacks before you sign,",
        "because last week we paid for nine and found only eight.",
        "Mrs. Okafor will collect a lemon cake around noon; it is",
        "behind the butter, and she has already settled the bill.",
        "If a grey cat comes to the back door, he has been fed,",
        "whatever he may tell you. Leave the key in the blue jug.",
        "Thank you, Ines.",
    ];
    for line in notice {
        println!("{}", line);
    }
}
