fn f(n: i32) -> i32 {
    let mut used = [false; 10];
    let number = n.to_string();
    let square = n.pow(2).to_string();
    for c in number.chars() {
        let digit = c as i32 - '0' as i32;
        used[digit as usize] = true;
    }
    for c in square.chars() {
        let digit = c as i32 - '0' as i32;
        used[digit as usize] = true;
    }
    let mut count = 0;
    for i in 0..10 {
        if used[i] == false {
            count += 1;
        }
    }
    count
}
