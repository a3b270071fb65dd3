fn f(sacks: &[u32], mules: usize) -> Vec<u32> {
    let mut loads = vec![0; mules];
    for &sack in sacks {
        let mut lightest = 0;
        for mule in 1..mules {
            if loads[mule] < loads[lightest] {
                lightest = mule;
            }
        }
        loads[lightest] += sack;
    }
    loads.sort();
    loads
}
