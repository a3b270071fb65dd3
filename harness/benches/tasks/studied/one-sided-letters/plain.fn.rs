fn f(left: &str, right: &str) -> i32 {
    let mut on_left = [false; 26];
    let mut on_right = [false; 26];
    for c in left.chars() {
        if c == ' ' {
            continue;
        }
        on_left[c as usize - 'a' as usize] = true;
    }
    for c in right.chars() {
        if c == ' ' {
            continue;
        }
        on_right[c as usize - 'a' as usize] = true;
    }
    let mut count = 0;
    for i in 0..26 {
        if on_left[i] && !on_right[i] {
            count += 1;
        }
        if on_right[i] && !on_left[i] {
            count += 1;
        }
    }
    count
}
