fn f(n: u32) -> u32 {
    let mut multiple = n;
    loop {
        let all_even = multiple.to_string().chars().all(|digit| digit.to_digit(10).unwrap() % 2 == 0);
        if all_even {
            return multiple;
        }
        multiple += n;
    }
}
