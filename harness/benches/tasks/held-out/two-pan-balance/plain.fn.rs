fn f(weights: &[i32], parcel: i32) -> bool {
    let mut reachable = vec![0];
    for &weight in weights {
        let mut next = Vec::new();
        for &total in &reachable {
            next.push(total);
            next.push(total + weight);
            next.push(total - weight);
        }
        reachable = next;
    }
    reachable.contains(&parcel)
}
