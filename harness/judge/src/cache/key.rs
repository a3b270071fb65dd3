//! The name of a cache entry.

use std::fmt;
use std::hash::{Hash, Hasher};

use hmac_sha256::Hash as Sha256;
use serde::{Deserialize, Serialize};

/// A digest of everything that an entry depends on.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq, Serialize, Deserialize)]
pub struct Key([u64; 2]);

impl Key {
    pub fn of(value: impl Hash) -> Self {
        struct Digester(Sha256);
        impl Hasher for Digester {
            fn write(&mut self, bytes: &[u8]) {
                self.0.update(bytes);
            }
            fn finish(&self) -> u64 {
                unreachable!("the digest is read whole")
            }
        }
        let mut digester = Digester(Sha256::new());
        value.hash(&mut digester);
        let digest = digester.0.finalize();
        Self([0, 1].map(|word| u64::from_le_bytes(digest.as_chunks().0[word])))
    }

    /// Enough of it to tell the cases of one puzzle apart.
    pub fn short(self) -> u64 {
        self.0[0]
    }

    /// A key for what the harness concluded, which another version might not.
    pub fn of_finding(value: impl Hash) -> Self {
        Self::of((env!("GOLF_FINGERPRINT"), value))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}{:016x}", self.0[0], self.0[1])
    }
}
