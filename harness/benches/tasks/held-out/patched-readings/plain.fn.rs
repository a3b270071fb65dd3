fn f(readings: &[u32]) -> Vec<u32> {
    let mut patched = Vec::new();
    for (index, &reading) in readings.iter().enumerate() {
        if reading != 0 {
            patched.push(reading);
        } else {
            let before = readings[..index].iter().rev().find(|&&other| other != 0).unwrap();
            let after = readings[index..].iter().find(|&&other| other != 0).unwrap();
            patched.push(*before.min(after));
        }
    }
    patched
}
