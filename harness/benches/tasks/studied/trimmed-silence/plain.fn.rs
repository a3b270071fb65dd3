fn f(samples: &[i32]) -> Vec<i32> {
    let n = samples.len() as i32;
    let mut start = 0;
    while start < n && samples[start as usize] == 0 {
        start += 1;
    }
    if start == n {
        return Vec::new();
    }
    let mut end = n - 1;
    while samples[end as usize] == 0 {
        end -= 1;
    }
    let mut result = Vec::new();
    for i in start..end + 1 {
        result.push(samples[i as usize]);
    }
    result
}
