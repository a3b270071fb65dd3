//! The cache's files. Past its size limit, those that were used longest ago go.

use std::fs::{self, File, FileTimes};
use std::io::Write;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::TempDir;

use super::key::Key;

/// The default for `GOLF_CACHE_SIZE`.
const SIZE: &str = "1GiB";
const FOLDERS: [&str; 2] = ["entries", "programs"];
const SCRATCH: &str = "tmp";
/// While golf runs, a file that was used this lately is likely to be needed again.
const IN_USE: Duration = Duration::from_secs(3600);

pub struct Cache {
    root: PathBuf,
    /// This process's own temporary folder, locked so that no other sweeps it.
    scratch: TempDir,
    _lock: File,
    /// Goes into each checksum. It belongs to this very folder, so that entries which come with a
    /// checkout, or with any other copy, are misses.
    salt: Key,
    limit: u64,
    /// The bytes written since the size was last held to the limit.
    added: AtomicU64,
}

impl Cache {
    pub fn open(root: &Path) -> Result<Self> {
        let size = std::env::var("GOLF_CACHE_SIZE").unwrap_or(SIZE.into());
        let limit = size.parse::<bytesize::ByteSize>().map_err(|_| {
            anyhow::anyhow!("GOLF_CACHE_SIZE: `{size}` is not a size; write it like {SIZE}")
        })?;
        let open = || {
            Self::folders(root).try_for_each(fs::create_dir_all)?;
            // Cargo's own `target/` is ignored, but a workspace need not have Cargo.
            let marker = root.join(".gitignore");
            let _ = File::create_new(&marker).and_then(|mut file| file.write_all(b"*\n"));
            // Nobody can choose a file's inode, or the nanosecond of its last change.
            let marker = marker.symlink_metadata()?;
            let salt = Key::of((marker.ino(), marker.ctime(), marker.ctime_nsec()));
            sweep(&root.join(SCRATCH));
            let scratch = TempDir::new_in(root.join(SCRATCH))?;
            let lock = File::open(scratch.path())?;
            let _ = lock.lock();
            anyhow::Ok(Self {
                root: root.into(),
                scratch,
                _lock: lock,
                salt,
                limit: limit.0,
                added: 0.into(),
            })
        };
        open().with_context(|| unwritable(root))
    }

    /// The folders in which a cache at `root` writes and removes files.
    pub fn folders(root: &Path) -> impl Iterator<Item = PathBuf> {
        FOLDERS.into_iter().chain([SCRATCH]).map(|folder| root.join(folder))
    }

    /// Empties the cache, and gives the bytes that it held.
    pub fn clear(&self) -> Result<u64> {
        let remove = |file: CachedFile| fs::remove_file(file.path).map(|()| file.size);
        let freed = files(&self.root).into_iter().map(remove).sum::<Result<_, _>>();
        freed.with_context(|| self.unwritable())
    }

    pub fn get<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        serde_json::from_slice(&self.get_bytes(key)?).ok()
    }

    pub fn put(&self, key: Key, value: &impl Serialize) {
        if let Ok(json) = serde_json::to_vec(value) {
            self.put_bytes(key, &json);
        }
    }

    pub fn get_bytes(&self, key: Key) -> Option<Vec<u8>> {
        let found = read_and_mark(&self.entry(key)).and_then(|mut bytes| {
            let checksum = bytes.split_off(bytes.len().checked_sub(key.to_string().len())?);
            (checksum == Key::of((self.salt, key, &bytes[..])).to_string().as_bytes())
                .then_some(bytes)
        });
        log::debug!("cache look-up: {key}, hit {}", found.is_some());
        found
    }

    /// A cache that cannot be written only costs time, so a failure here is not reported.
    pub fn put_bytes(&self, key: Key, bytes: &[u8]) {
        let put = || {
            let mut file = tempfile::NamedTempFile::new_in(self.scratch.path())?;
            file.write_all(bytes)?;
            file.write_all(Key::of((self.salt, key, bytes)).to_string().as_bytes())?;
            anyhow::Ok(file.persist(self.entry(key))?)
        };
        let is_written = put().is_ok();
        self.count(bytes.len());
        log::debug!("cache write: {key}, {} bytes, done {is_written}", bytes.len());
    }

    /// Keeps an executable, and returns the key of its content.
    pub fn adopt(&self, executable: &Path) -> Result<Key> {
        let adopt = || {
            let content = fs::read(executable)?;
            let (key, staged) = (Key::of(&content), executable.with_extension("kept"));
            self.count(content.len());
            link(executable, &staged)?;
            fs::rename(staged, self.program_path(key))?;
            anyhow::Ok(key)
        };
        adopt().with_context(|| unwritable(&self.root))
    }

    /// Puts the executable with this content at `path`, where no other golf can remove it. Says
    /// whether it was there and undamaged.
    pub fn lend(&self, key: Key, path: &Path) -> bool {
        let is_runnable = || path.metadata().is_ok_and(|about| about.mode() & 0o100 != 0);
        link(&self.program_path(key), path).is_ok()
            && is_runnable()
            && read_and_mark(path).is_some_and(|content| Key::of(content) == key)
    }

    /// A new empty folder, removed when dropped. All of them are siblings.
    pub fn temp_dir(&self) -> Result<TempDir> {
        TempDir::new_in(self.scratch.path()).with_context(|| unwritable(&self.root))
    }

    /// The parent of every [`Self::temp_dir`].
    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// What to say when a temporary file cannot be written.
    pub fn unwritable(&self) -> String {
        unwritable(&self.root)
    }

    fn count(&self, bytes: usize) {
        if self.added.fetch_add(bytes as u64, Relaxed) > self.limit / 8 {
            self.added.store(1, Relaxed);
            self.evict(SystemTime::now() - IN_USE);
        }
    }

    /// Removes the least recently used of the files unused since `before`, until the rest fit.
    fn evict(&self, before: SystemTime) {
        let mut files = files(&self.root);
        let mut size: u64 = files.iter().map(|file| file.size).sum();
        files.sort_by_key(|file| file.used);
        for file in files.iter().take_while(|file| file.used < before) {
            if size > self.limit && fs::remove_file(&file.path).is_ok() {
                size -= file.size;
                log::debug!("cache eviction: {:?}", file.path);
            }
        }
    }

    fn entry(&self, key: Key) -> PathBuf {
        self.root.join("entries").join(key.to_string())
    }

    fn program_path(&self, key: Key) -> PathBuf {
        self.root.join("programs").join(key.to_string())
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        if self.added.load(Relaxed) > 0 {
            self.evict(SystemTime::now());
        }
    }
}

struct CachedFile {
    path: PathBuf,
    size: u64,
    used: SystemTime,
}

fn files(root: &Path) -> Vec<CachedFile> {
    let describe = |file: fs::DirEntry| {
        let about = file.metadata().ok()?;
        Some(CachedFile { path: file.path(), size: about.len(), used: about.accessed().ok()? })
    };
    let folders = FOLDERS.into_iter().flat_map(|folder| fs::read_dir(root.join(folder)));
    folders.flatten().flatten().filter_map(describe).collect()
}

/// Most systems record reading only now and then, so the time of this use is set by hand.
fn read_and_mark(path: &Path) -> Option<Vec<u8>> {
    // A link may lead to something without an end.
    path.symlink_metadata().ok().filter(|about| about.is_file())?;
    let bytes = fs::read(path).ok()?;
    let _ = File::open(path).ok()?.set_times(FileTimes::new().set_accessed(SystemTime::now()));
    Some(bytes)
}

/// A second name for a file, or a copy on a file system that has no such thing.
fn link(file: &Path, name: &Path) -> std::io::Result<()> {
    fs::hard_link(file, name).or_else(|_| fs::copy(file, name).map(drop))
}

fn unwritable(root: &Path) -> String {
    format!("{}: cannot write the cache; free some space, or check its permissions", root.display())
}

/// Removes the temporary folders of runs that were killed.
fn sweep(tmp: &Path) {
    // A newer folder may be in the instant between its creation and its lock.
    const SETTLED: Duration = Duration::from_secs(60);
    for folder in fs::read_dir(tmp).into_iter().flatten().flatten() {
        let age = folder.metadata().ok().and_then(|folder| folder.modified().ok()?.elapsed().ok());
        let is_unlocked = || File::open(folder.path()).is_ok_and(|dir| dir.try_lock().is_ok());
        if age > Some(SETTLED) && is_unlocked() {
            let _ = fs::remove_dir_all(folder.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_altered_or_misplaced_entry_is_a_miss() {
        let root = TempDir::new().unwrap();
        let cache = Cache::open(root.path()).unwrap();
        let (key, other) = (Key::of("a"), Key::of("b"));
        cache.put(key, &"pass");
        assert_eq!(cache.get::<String>(key).unwrap(), "pass");
        let entry = fs::read_to_string(cache.entry(key)).unwrap();
        fs::write(cache.entry(other), &entry).unwrap();
        fs::write(cache.entry(key), entry.replace("pass", "fail")).unwrap();
        assert_eq!((cache.get::<String>(key), cache.get::<String>(other)), (None, None));
    }

    #[test]
    fn entries_from_another_folder_are_misses() {
        let roots = [(); 2].map(|()| TempDir::new().unwrap());
        let [theirs, ours] = roots.each_ref().map(|root| Cache::open(root.path()).unwrap());
        theirs.put(Key::of("a"), &"pass");
        fs::copy(theirs.entry(Key::of("a")), ours.entry(Key::of("a"))).unwrap();
        assert_eq!(ours.get::<String>(Key::of("a")), None);
    }

    #[test]
    fn a_program_in_use_outlives_the_cache() {
        let root = TempDir::new().unwrap();
        let (cache, lent) = (Cache::open(root.path()).unwrap(), root.path().join("lent"));
        let built = root.path().join("built");
        fs::copy("/bin/sh", &built).unwrap();
        assert!(cache.lend(cache.adopt(&built).unwrap(), &lent));
        Cache::open(root.path()).unwrap().clear().unwrap();
        assert_eq!(fs::read(lent).unwrap(), fs::read(built).unwrap());
    }

    #[test]
    fn the_least_recently_used_entries_go_first_and_clearing_takes_all() {
        let root = TempDir::new().unwrap();
        let mut cache = Cache::open(root.path()).unwrap();
        for age in 0..4 {
            cache.put_bytes(Key::of(age), &[0; 1000]);
            let used = SystemTime::now() - Duration::from_secs(1000 * (1 + age));
            let entry = File::open(cache.entry(Key::of(age))).unwrap();
            entry.set_times(FileTimes::new().set_accessed(used)).unwrap();
        }
        cache.get_bytes(Key::of(3u64)).unwrap();
        cache.limit = 2500;
        drop(cache);
        let cache = Cache::open(root.path()).unwrap();
        let kept = [0u64, 1, 2, 3].map(|age| cache.get_bytes(Key::of(age)).is_some());
        assert_eq!(kept, [true, false, false, true]);
        assert!(cache.clear().unwrap() > 2000);
        assert_eq!(cache.get_bytes(Key::of(0u64)), None);
    }
}
