fn f(first: &str, second: &str) -> i32 {
    if first.len() == 0 || second.len() == 0 {
        return 0;
    }
    let a: Vec<char> = first.chars().collect();
    let b: Vec<char> = second.chars().collect();
    let mut i = a.len() as i32 - 1;
    let mut j = b.len() as i32 - 1;
    let mut count = 0;
    loop {
        if i < 0 || j < 0 {
            break;
        }
        if a[i as usize] != b[j as usize] {
            break;
        }
        count += 1;
        i -= 1;
        j -= 1;
    }
    count
}
