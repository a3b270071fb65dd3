fn f(legs: &[i32]) -> Vec<i32> {
    let mut total = 0;
    for i in 0..legs.len() {
        total += legs[i];
    }
    let mut signs = Vec::new();
    let mut walked = 0;
    for i in 0..legs.len() {
        signs.push(total - walked);
        walked += legs[i];
    }
    signs
}
