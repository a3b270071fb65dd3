fn main() {
    for number in 0..=50u32 {
        let binary = format!("{:b}", number);
        let ones = binary.chars().filter(|&c| c == '1').count();
        if ones % 2 == 1 {
            println!("{}", number);
        }
    }
}
