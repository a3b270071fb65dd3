//! The programs in `benches/plain/`, as puzzles whose outputs come from running them.

use std::fs;

use crate::lab::{Lab, measure, repository};

/// Makes a puzzle of each program in a folder. Gives the name of each, and its answer's path.
pub fn puzzles(lab: &Lab, folder: &str) -> Vec<(String, String)> {
    let folder = repository().join("harness/benches/plain").join(folder);
    let mut puzzles = Vec::new();
    for file in lab
        .names_in(&folder)
        .iter()
        .filter(|file| file.ends_with(".rs") && !file.ends_with(".random.rs"))
    {
        let (name, ending) = file.split_once('.').unwrap();
        let beside =
            |ending: &str| fs::read_to_string(folder.join(format!("{name}.{ending}"))).ok();
        let (source, answer) =
            (beside(ending).unwrap(), format!("solutions/{name}/plain.{ending}"));
        lab.write(&answer, &source);
        let config = beside("toml").unwrap_or_default();
        lab.write(format!("cases/{name}/puzzle.toml"), &config);
        lab.write("plain.rs", if ending == "fn.rs" { driven(&source, &config) } else { source });
        measure(&mut lab.command("rustc", &["--edition=2024", "-O", "-Awarnings", "plain.rs"]));
        let kind = if beside("args").is_some() { "args" } else { "in" };
        let lines = beside(kind).map(|text| text.lines().map(|it| format!("{it}\n")).collect());
        for (number, input) in lines.unwrap_or_else(|| vec![String::new()]).iter().enumerate() {
            let case = format!("cases/{name}/{number}");
            lab.write(format!("{case}.{kind}"), input);
            let mut run = lab.command(lab.path("plain"), &[]);
            match (kind, ending) {
                ("args", _) => run.args(serde_json::from_str::<Vec<String>>(input).unwrap()),
                (_, "args.rs") => run.args(input.split_whitespace()),
                _ => run.stdin(fs::File::open(lab.path(format!("{case}.in"))).unwrap()),
            };
            let run = run.output().ok().filter(|run| run.status.success()).expect(file);
            lab.write(format!("{case}.out"), run.stdout);
        }
        puzzles.push((name.to_owned(), answer));
    }
    puzzles
}

/// Whether `result` agrees with the plain program on the inputs of its generator, if it has one.
/// The generator and the reference come only now, so that the search never saw them.
pub fn is_right(lab: &Lab, folder: &str, (name, answer): &(String, String), result: &str) -> bool {
    let generator = repository().join(format!("harness/benches/plain/{folder}/{name}.random.rs"));
    let Ok(generator) = fs::read(generator) else { return true };
    let (plain, config) = (lab.read(answer), format!("cases/{name}/puzzle.toml"));
    let reference =
        if answer.ends_with(".fn.rs") { driven(&plain, &lab.read(&config)) } else { plain };
    if answer.ends_with(".args.rs") {
        lab.write(&config, "form = 'args'");
    }
    lab.write(format!("cases/{name}/random.rs"), generator);
    lab.write(format!("solutions/{name}/reference.rs"), reference);
    lab.write(answer, result);
    lab.verdict(&["prove", answer, "--budget=2s"]).0["verdict"] == "pass"
}

/// A program that calls a function as the puzzle's `fn` form says.
fn driven(function: &str, config: &str) -> String {
    let config: toml::Table = config.parse().unwrap();
    let call = config["forms"]["fn"]["call"].as_str().unwrap();
    let (name, _) = function.trim_start_matches("fn ").split_once('(').unwrap();
    let input = "let input = std::io::read_to_string(std::io::stdin()).unwrap();";
    format!("{function}\nfn main() {{ let f = {name}; {input} {call} }}")
}

/// The shortest human answer to one of the holes.
pub fn record(hole: &str) -> f64 {
    let records = include_str!("../plain/records.tsv").lines();
    let (_, bytes) =
        records.filter_map(|it| it.split_once('\t')).find(|it| it.0 == hole).expect(hole);
    bytes.parse().unwrap()
}
