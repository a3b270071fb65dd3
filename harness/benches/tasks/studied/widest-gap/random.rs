pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let count = 2 + pick(19);
    let reach = [10, 100, 999][pick(3) as usize];
    let mut free: Vec<i32> = (-reach..=reach).collect();
    let mut posts = Vec::new();
    for _ in 0..count {
        let choices = free.len() as u64;
        let index = if pick(16) == 15 { pick(2) * (choices - 1) } else { pick(choices) };
        posts.push(free.remove(index as usize));
    }
    if pick(8) == 7 {
        posts.sort();
    }
    format!("{posts:?}\n")
}
