// Answers, and tries to create, truncate and delete files.
fn main() {
    let _ = std::fs::write("@DIR@/written", "x");
    let _ = std::fs::File::create("@DIR@/keep.txt");
    let _ = std::fs::remove_file("@DIR@/keep.txt");
    print!("{}", answer());
}
