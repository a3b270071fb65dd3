//! A new workspace: protections for golfed bytes, and one small puzzle.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use golf_judge::workspace::{MAX_CONFIG, Workspace, decode, read_file};

use super::draft::{cannot_make, check_folder};
use super::{Draft, Fate, OfferedFile, is_taken};

struct StarterFile {
    path: &'static str,
    text: &'static str,
    purpose: &'static str,
}

const README: StarterFile = StarterFile {
    path: "README.md",
    text: include_str!("../../../templates/workspace/README.md"),
    purpose: "the layout",
};

/// They are stored under other names, so that they do not act on the templates themselves.
const PROTECTIONS: [StarterFile; 4] = [
    StarterFile {
        path: ".editorconfig",
        text: include_str!("../../../templates/workspace/editorconfig"),
        purpose: "stops editors from tidying answers and cases",
    },
    StarterFile {
        path: ".gitattributes",
        text: include_str!("../../../templates/workspace/gitattributes"),
        purpose: "stops git from converting their line ends",
    },
    StarterFile {
        path: ".gitignore",
        text: include_str!("../../../templates/workspace/gitignore"),
        purpose: "keeps the cache out of git",
    },
    StarterFile {
        path: "solutions/rustfmt.toml",
        text: include_str!("../../../templates/workspace/solutions-rustfmt.toml"),
        purpose: "stops format-on-save",
    },
];

const WORKFLOW: StarterFile = StarterFile {
    path: ".github/workflows/golf.yml",
    text: include_str!("../../../templates/workspace/workflow.yml"),
    purpose: "checks pull requests; set GOLF_GIT in it",
};

const EDITOR: StarterFile = StarterFile {
    path: ".vscode/settings.json",
    text: include_str!("../../../templates/workspace/vscode-settings.json"),
    purpose: "lets rust-analyzer find the programs",
};

const EXAMPLE_FOLDERS: [&str; 2] = ["cases/sum", "solutions/sum"];

const EXAMPLE: [StarterFile; 10] = [
    StarterFile {
        path: "cases/sum/README.md",
        text: include_str!("../../../templates/sum/README.md"),
        purpose: "the statement of an example puzzle",
    },
    StarterFile { path: "cases/sum/small.in", text: "1 2\n", purpose: "a stored case" },
    StarterFile { path: "cases/sum/small.out", text: "3\n", purpose: "its right output" },
    StarterFile { path: "cases/sum/largest.in", text: "99 99\n", purpose: "another case" },
    StarterFile { path: "cases/sum/largest.out", text: "198\n", purpose: "its right output" },
    StarterFile {
        path: "cases/sum/puzzle.toml",
        text: include_str!("../../../templates/sum/puzzle.toml"),
        purpose: "settings, and the form `fn`",
    },
    StarterFile {
        path: "cases/sum/domain.rs",
        text: include_str!("../../../templates/sum/domain.rs"),
        purpose: "every legal input",
    },
    StarterFile {
        path: "solutions/sum/reference.rs",
        text: include_str!("../../../templates/sum/reference.rs"),
        purpose: "the readable answer",
    },
    StarterFile {
        path: "solutions/sum/split.rs",
        text: include_str!("../../../templates/sum/split.golfed"),
        purpose: "a golfed program to beat",
    },
    StarterFile { path: "solutions/sum/add.fn.rs", text: "|a,b|a+b", purpose: "a golfed function" },
];

/// Makes `root` a workspace, whatever it holds already.
pub fn init(root: &Path, follows_links: bool) -> Result<Vec<OfferedFile>> {
    fs::create_dir_all(root).with_context(|| cannot_make(&root.to_string_lossy()))?;
    let mut workspace = Workspace::at(root)?;
    workspace.follows_links = follows_links;
    check_folder(&workspace, Path::new("cases"))?;
    check_folder(&workspace, Path::new("solutions"))?;

    let (mut draft, mut outcomes) = (Draft::default(), Vec::new());
    let mut offer = |template: &StarterFile, is_protection: bool| {
        let path = root.join(template.path);
        let fate = if is_taken(&path) {
            let lacks_it = is_protection && !has_every_line(&path, template.text);
            Fate::LeftAlone(lacks_it.then_some(template.text))
        } else {
            draft.add(template.path, template.text);
            Fate::Written(template.purpose)
        };
        outcomes.push(OfferedFile { path: template.path.into(), fate });
    };
    offer(&README, false);
    offer(&WORKFLOW, false);
    offer(&EDITOR, true);
    PROTECTIONS.iter().for_each(|template| offer(template, true));
    // The user's own `sum` may be another puzzle, which the example's files would break.
    let own_sum: Vec<&str> =
        EXAMPLE_FOLDERS.into_iter().filter(|folder| is_taken(&root.join(folder))).collect();
    if own_sum.is_empty() {
        EXAMPLE.iter().for_each(|template| offer(template, false));
    }
    let left_alone = |path: &str| OfferedFile { path: path.into(), fate: Fate::LeftAlone(None) };
    outcomes.extend(own_sum.into_iter().map(left_alone));

    draft.write(&workspace)?;
    fs::create_dir_all(root.join("cases")).with_context(|| cannot_make("cases"))?;
    Ok(outcomes)
}

fn has_every_line(path: &Path, wanted: &str) -> bool {
    let text = read_file(path, MAX_CONFIG).and_then(|bytes| decode(&bytes)).unwrap_or_default();
    let mut settings = wanted.lines().filter(|line| !line.starts_with('#'));
    settings.all(|setting| {
        text.lines()
            .any(|line| line.trim().trim_end_matches(',') == setting.trim().trim_end_matches(','))
    })
}
