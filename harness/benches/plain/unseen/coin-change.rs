fn fewest_coins(amount: usize, coins: &[usize]) -> usize {
    let mut fewest = vec![usize::MAX; amount + 1];
    fewest[0] = 0;
    for total in 1..=amount {
        for &coin in coins {
            if coin <= total && fewest[total - coin] + 1 < fewest[total] {
                fewest[total] = fewest[total - coin] + 1;
            }
        }
    }
    fewest[amount]
}

fn main() {
    for amount in 1..=120 {
        println!("{}: {}", amount, fewest_coins(amount, &[1, 7, 10, 23]));
    }
}
