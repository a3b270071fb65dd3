fn f(days: &[u32], validity: u32) -> Vec<u32> {
    let mut purchases = Vec::new();
    let mut expiry = 0;
    for &day in days {
        if day >= expiry {
            purchases.push(day);
            expiry = day + validity;
        }
    }
    purchases
}
