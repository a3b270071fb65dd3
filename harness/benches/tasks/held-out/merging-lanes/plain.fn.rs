fn f(lanes: &[Vec<u32>]) -> Vec<u32> {
    let longest = lanes.iter().map(|lane| lane.len()).max().unwrap();
    let mut order = Vec::new();
    for round in 0..longest {
        for lane in lanes {
            if round < lane.len() {
                order.push(lane[round]);
            }
        }
    }
    order
}
