//: fn(usize, usize) -> String
|a,b|"|....:....".repeat(30)[a..=b].into()
