//: fn(u32) -> u32
|n|(0..7).map(|i|n/10u32.pow(i)).sum()
