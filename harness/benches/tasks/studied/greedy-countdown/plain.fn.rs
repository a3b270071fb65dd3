fn f(start: i32) -> i32 {
    let mut n = start;
    let mut steps = 0;
    loop {
        if n == 0 {
            break;
        }
        let text = n.to_string();
        let bytes = text.as_bytes();
        let mut largest = 0;
        for i in 0..bytes.len() {
            let digit = bytes[i] as i32 - 48;
            if digit > largest {
                largest = digit;
            }
        }
        n = n - largest;
        steps += 1;
    }
    steps
}
