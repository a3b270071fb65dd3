//! One of several disjoint parts of a domain.

use std::str::FromStr;

/// Every `count`th input, starting at `index`.
#[derive(Clone, Copy, Debug, Hash, PartialEq)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    pub fn holds(self, index: u64) -> bool {
        index % self.count == self.index
    }

    /// How many of `total` inputs are this shard's.
    pub fn share(self, total: u64) -> u64 {
        total.saturating_sub(self.index).div_ceil(self.count)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers =
            text.split_once('/').and_then(|(i, n)| i.parse::<u32>().ok().zip(n.parse().ok()));
        match numbers {
            Some((number, count)) if (1..=count).contains(&number) => {
                Ok(Self { index: u64::from(number - 1), count: count.into() })
            }
            _ => Err("write it as I/N with I from 1 to N, such as 1/4"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_is_the_number_of_inputs_held() {
        for total in 0..20 {
            for number in 1..=7 {
                let shard: Shard = format!("{number}/7").parse().unwrap();
                assert_eq!(
                    shard.share(total),
                    (0..total).filter(|&i| shard.holds(i)).count() as u64
                );
            }
        }
    }
}
