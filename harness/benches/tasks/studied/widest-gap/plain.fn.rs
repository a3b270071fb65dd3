fn f(posts: &[i32]) -> i32 {
    let mut sorted = posts.to_vec();
    sorted.sort();
    let mut widest = 0;
    for pair in sorted.windows(2) {
        widest = widest.max(pair[1] - pair[0]);
    }
    widest
}
