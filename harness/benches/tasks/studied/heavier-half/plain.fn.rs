fn f(weights: &[u32]) -> u32 {
    let mut sorted = weights.to_vec();
    sorted.sort();
    let (lighter, heavier) = sorted.split_at(sorted.len() / 2);
    let light_pan: u32 = lighter.iter().sum();
    let heavy_pan: u32 = heavier.iter().sum();
    heavy_pan - light_pan
}
