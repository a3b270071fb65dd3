//! A value keeps its meaning from the paste to the function and back.

use fastrand::Rng;

use crate::fixture::Fixture;

/// Its builds are not optimised, and take half as long.
const QUICK_SITE: &str = "--site=byte-heist";

#[test]
fn each_way_to_misread_a_case_gets_its_right_verdict() {
    let fixture = Fixture::copy_of("values");
    let report = fixture.golf(&["check", "--json", QUICK_SITE]).exits(1).json();
    let mut verdicts = Vec::new();
    for puzzle in report["puzzles"].as_array().unwrap() {
        for answer in puzzle["solutions"].as_array().unwrap() {
            let [puzzle, name, verdict] = [&puzzle["name"], &answer["name"], &answer["verdict"]]
                .map(|it| it.as_str().unwrap());
            verdicts.push(format!("{puzzle}/{name}\t{verdict}"));
        }
    }
    for right in fixture.read("verdicts.tsv").lines() {
        assert!(verdicts.iter().any(|verdict| verdict == right), "{right}");
    }
}

enum Type {
    Integer,
    Float,
    Bool,
    Char,
    Text,
    List(Box<Type>),
    Pair(Box<[Type; 2]>),
}

impl Type {
    fn random(rng: &mut Rng, depth: usize) -> Self {
        match rng.usize(..if depth < 2 { 8 } else { 5 }) {
            0 => Self::Integer,
            1 => Self::Float,
            2 => Self::Bool,
            3 => Self::Char,
            4 => Self::Text,
            5 => Self::Pair([(); 2].map(|()| Self::random(rng, depth + 1)).into()),
            _ => Self::List(Self::random(rng, depth + 1).into()),
        }
    }

    fn rust(&self) -> String {
        match self {
            Self::Integer => "i64".into(),
            Self::Float => "f64".into(),
            Self::Bool => "bool".into(),
            Self::Char => "char".into(),
            Self::Text => "String".into(),
            Self::List(item) => format!("Vec<{}>", item.rust()),
            Self::Pair(parts) => format!("({}, {})", parts[0].rust(), parts[1].rust()),
        }
    }

    /// A value as a question might write it. Its lists have `least` items or more.
    fn value(&self, rng: &mut Rng, least: usize) -> String {
        let comma = rng.choice([",", ", "]).unwrap();
        let texts =
            ["", "5", "007", "1.0", "true", "a ", " b", "[1]", "x -> y", "é\n", "\"", "# c"];
        match self {
            Self::Integer => (rng.i64(..) >> rng.u32(1..64)).to_string(),
            Self::Float => format!("{:?}", f64::from(rng.i32(-999..999)) / 8.0),
            Self::Bool => rng.choice(["true", "False", "1", "0"]).unwrap().into(),
            Self::Char => format!("{:?}", rng.choice(['5', 'a', ' ', '\'', 'é', ']']).unwrap()),
            Self::Text => format!("{:?}", rng.choice(texts).unwrap()),
            Self::List(item) => {
                let items =
                    Vec::from_iter((0..rng.usize(least..4)).map(|_| item.value(rng, least)));
                format!("[{}]", items.join(comma))
            }
            Self::Pair(parts) => {
                format!("({}{comma}{})", parts[0].value(rng, least), parts[1].value(rng, least))
            }
        }
    }

    /// A statement that changes one part of `place`.
    fn change(&self, rng: &mut Rng, place: &str) -> String {
        match self {
            Self::Integer => format!("{place} += 1"),
            Self::Float => format!("{place} += 1e-9"),
            Self::Bool => format!("{place} ^= true"),
            Self::Char => format!("{place} = 'z'"),
            Self::Text => format!("{place}.push(' ')"),
            Self::List(_) if rng.usize(..3) == 0 => format!("{place}.pop()"),
            Self::List(item) => {
                format!("for x in &mut {place} {{ {}; break }}", item.change(rng, "(*x)"))
            }
            Self::Pair(parts) => {
                let at = rng.usize(..2);
                parts[at].change(rng, &format!("{place}.{at}"))
            }
        }
    }
}

/// How a block starts, and how it writes a case.
const LAYOUTS: [(&str, &str); 7] = [
    ("", "{in} -> {out}\n"),
    ("", "Input: {in}\nOutput: {out}\n\n"),
    ("", "Input: {in} Output: {out}\n"),
    ("Input\tOutput\n", "{in}\t{out}\n"),
    ("| input | output |\n|---|---|\n", "| {in} | {out} |\n"),
    ("", "f({in}) = {out}\n"),
    ("", "{in}\n{out}\n\n"),
];

#[test]
fn the_right_function_passes_in_any_layout_and_one_that_changes_a_part_fails() {
    let (fixture, mut rng) = (Fixture::empty(), Rng::with_seed(18));
    for (puzzle, (start, layout)) in LAYOUTS.into_iter().enumerate() {
        let [a, b] = [(); 2].map(|()| Type::random(&mut rng, 0));
        let case = |least| {
            let (first, second) = (a.value(&mut rng, least), b.value(&mut rng, least));
            layout.replace("{in}", &format!("{first}, {second}")).replace("{out}", &second)
        };
        let cases = start.to_owned() + &[1, 0, 0].map(case).concat();
        let line = format!("//: fn({}, {1}) -> {1}", a.rust(), b.rust());
        let changed = format!("{line}\n|_, mut b| {{ {}; b }}", b.change(&mut rng, "b"));
        fixture.write(&format!("cases/p{puzzle}/cases.txt"), &cases);
        fixture.solution(&format!("p{puzzle}/right.fn"), &format!("{line}\n|_, b| b"));
        fixture.solution(&format!("p{puzzle}/changed.fn"), &changed);
        let run = fixture.golf(&["check", &format!("p{puzzle}"), "--json", QUICK_SITE]).exits(1);
        let verdicts = ["right.fn", "changed.fn"].map(|name| run.solution(name)["verdict"].clone());
        assert_eq!(verdicts, ["pass", "wrong-answer"], "{cases}{changed}");
    }
}
