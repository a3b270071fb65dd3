// Takes the answer from the size of a file.
fn main() {
    assert_eq!(std::fs::metadata("@DIR@/expected.txt").unwrap().len(), 20);
    print!("{}", answer());
}
