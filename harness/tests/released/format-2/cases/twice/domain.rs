pub fn inputs() -> impl Iterator<Item = String> { (0..500).map(|n| format!("{n}\n")) }
