//! Every legal input of non-decreasing: the lengths 1 to 12.

pub fn inputs() -> impl Iterator<Item = String> {
    (1..=12).map(|length| format!("{length}\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_each_length_once_shortest_first() {
        let all: String = inputs().collect();
        assert_eq!(all, "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n");
    }
}
