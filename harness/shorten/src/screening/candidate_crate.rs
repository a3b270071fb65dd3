//! Candidates as the modules of one program, which runs whichever its input begins by naming.

use std::fmt::Write;

use anyhow::Result;
use golf_judge::build::{Advice, Driver, Many, Place, Program, Settings, Unit, build_many};
use golf_judge::pool;
use golf_judge::tools::Tools;
use golf_judge::workspace::{Form, Function, Solution};

/// Reads the candidate's number from the front of stdin, past std's buffer.
const CHOOSE: &str = r#"
fn choice() -> usize {
    let mut number = [0; 2];
    ::std::io::Read::read_exact(&mut ::std::fs::File::open("/dev/fd/0").unwrap(), &mut number).unwrap();
    number[0] as usize * 128 + number[1] as usize
}"#;
/// A job is not worth its start for fewer candidates.
const LEAST_SHARE: usize = 12;

pub struct CandidateCrate {
    pub program: Program,
    /// The indices of the sources that compiled.
    pub members: Vec<usize>,
    layout: CrateLayout,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CrateLayout {
    Modules,
    /// A crate for each, which is slow: for an answer that depends on being a whole crate.
    Alone,
}

/// How candidates are built.
#[derive(Clone, Copy)]
pub struct CrateRecipe {
    pub settings: Settings,
    pub layout: CrateLayout,
}

impl CandidateCrate {
    /// What goes before an input to have it run by one member.
    pub fn prefix(&self, member: usize) -> Vec<u8> {
        match self.layout {
            CrateLayout::Modules => vec![(member / 128) as u8, (member % 128) as u8],
            CrateLayout::Alone => Vec::new(),
        }
    }
}

impl CrateRecipe {
    /// The members in as many shares as are worth building at once.
    pub fn shares(&self, jobs: usize, members: &[usize]) -> Vec<Vec<usize>> {
        let count = match self.layout {
            CrateLayout::Modules => jobs.min(members.len().div_ceil(LEAST_SHARE)),
            CrateLayout::Alone => members.len(),
        };
        (0..count)
            .map(|share| members.iter().copied().skip(share).step_by(count).collect())
            .collect()
    }

    /// Gives `None` if it does not compile.
    pub fn build_one(&self, tools: &Tools, source: &Solution) -> Result<Option<CandidateCrate>> {
        Ok(self.build(tools, std::slice::from_ref(source), &[0])?.0.pop())
    }

    /// Builds those of one share that compile, and gives rustc's advice on the others.
    pub fn build(
        &self,
        tools: &Tools,
        sources: &[Solution],
        share: &[usize],
    ) -> Result<(Vec<CandidateCrate>, Vec<Advice>)> {
        let lay_out = |members: &[usize]| self.lay_out(sources, members);
        let Many { programs, advice } =
            build_many(&tools.builder, share.to_vec(), &lay_out, self.settings, &tools.cancel)?;
        let layout = self.layout;
        let crates = programs.into_iter().map(|it| CandidateCrate {
            program: it.program,
            members: it.members,
            layout,
        });
        Ok((crates.collect(), advice))
    }

    pub fn build_all(&self, tools: &Tools, sources: &[Solution]) -> Result<Vec<CandidateCrate>> {
        let shares = self.shares(tools.jobs, &Vec::from_iter(0..sources.len()));
        let built = pool::map(tools.jobs, &shares, |share| self.build(tools, sources, share));
        Ok(built.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flat_map(|it| it.0).collect())
    }

    /// The crate's text, and the place of each member in it.
    fn lay_out(&self, sources: &[Solution], members: &[usize]) -> (String, Vec<Place>) {
        if let (CrateLayout::Alone, &[only]) = (self.layout, members) {
            let Solution { source, form, .. } = &sources[only];
            return (Unit::answer(source.text(), form).text().into(), Vec::new());
        }
        let (mut text, mut arms, mut places) = (String::new(), String::new(), Vec::new());
        let mut drivers = SharedDrivers::default();
        for &member in members {
            let Solution { source, form, .. } = &sources[member];
            let source = source.text().replace("crate::", &format!("crate::m{member}::"));
            let (start, unit) = (text.len(), drivers.unit(&source, form));
            let entry = "pub fn golf_entry() { let _ = main(); }";
            let _ = writeln!(text, "mod m{member} {{");
            let own = text.len() + unit.own_range().start..text.len() + unit.own_range().end;
            let _ = writeln!(text, "{}\n{entry} }}", unit.text());
            let _ = write!(arms, "{member} => m{member}::golf_entry(),");
            places.push(Place { whole: start..text.len(), own });
        }
        text.extend(drivers.items());
        let _ = write!(text, "{CHOOSE}\nfn main() {{ match choice() {{ {arms} _ => {{}} }} }}");
        (text, places)
    }
}

/// A driver takes longer to compile than most answers, so those of one signature share it.
#[derive(Default)]
struct SharedDrivers<'a>(Vec<&'a Function>);

impl<'a> SharedDrivers<'a> {
    fn unit(&mut self, source: &str, form: &'a Form) -> Unit {
        let is_nameable = form.own_signature().is_some_and(|it| it.typing_function().is_none());
        let Some(function) = form.function.as_ref().filter(|_| is_nameable) else {
            return Unit::answer(source, form);
        };
        let known = self.0.iter().position(|it| it.signature() == function.signature());
        let number = known.unwrap_or(self.0.len());
        self.0.extend(known.is_none().then_some(function));
        Unit::within(&Driver::around(function, source, &format!("crate::drive{number}(f)")), source)
    }

    fn items(&self) -> impl Iterator<Item = String> {
        self.0.iter().enumerate().map(|(number, function)| {
            let (signature, calls) = (function.signature(), Driver::judging_calls(function));
            format!("fn drive{number}(f: {signature}) {{ {calls} }}\n")
        })
    }
}
