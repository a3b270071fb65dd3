fn f(visits: &[Vec<usize>]) -> usize {
    let mut present = [0; 24];
    for visit in visits {
        for hour in visit[0]..visit[1] {
            present[hour] += 1;
        }
    }
    *present.iter().max().unwrap()
}
