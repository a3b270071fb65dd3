fn f(volumes: &[usize]) -> usize {
    let mut sections = 0;
    let mut highest = 0;
    for (index, &volume) in volumes.iter().enumerate() {
        highest = highest.max(volume);
        if highest == index + 1 {
            sections += 1;
        }
    }
    sections
}
