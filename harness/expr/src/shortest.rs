//! The shortest answers met so far.

/// The first few answers of the least length, each with its place in the order of the search.
#[derive(Clone)]
pub struct Shortest {
    wanted: usize,
    /// No longer answer is of use.
    length: usize,
    answers: Vec<(usize, String)>,
}

impl Shortest {
    pub fn new(wanted: usize, max_length: usize) -> Self {
        Self { wanted: wanted.max(1), length: max_length, answers: Vec::new() }
    }

    pub fn wanted(&self) -> usize {
        self.wanted
    }

    /// The longest that a later answer may be, to be kept.
    pub fn ceiling(&self) -> usize {
        self.length - usize::from(self.answers.len() >= self.wanted)
    }

    pub fn offer(&mut self, place: usize, text: String) {
        if text.len() < self.length {
            (self.length, self.answers) = (text.len(), Vec::new());
        }
        if text.len() == self.length {
            let at = self.answers.partition_point(|(earlier, _)| *earlier <= place);
            self.answers.insert(at, (place, text));
            self.answers.truncate(self.wanted);
        }
    }

    pub fn merge(&mut self, other: Self) {
        other.answers.into_iter().for_each(|(place, text)| self.offer(place, text));
    }

    pub fn into_texts(self) -> impl Iterator<Item = String> {
        self.answers.into_iter().map(|(_, text)| text)
    }
}
