fn f(ann: &[i32], bob: &[i32], cy: &[i32]) -> Vec<i32> {
    let mut busy = [false; 8];
    for i in 0..ann.len() {
        busy[ann[i] as usize] = true;
    }
    for i in 0..bob.len() {
        busy[bob[i] as usize] = true;
    }
    for i in 0..cy.len() {
        busy[cy[i] as usize] = true;
    }
    let mut free = Vec::new();
    for day in 1..8 {
        if busy[day as usize] {
            continue;
        }
        free.push(day);
    }
    free
}
