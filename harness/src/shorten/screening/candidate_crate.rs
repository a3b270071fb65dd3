//! Many candidates in one crate, so that they share the cost of starting rustc and linking.

use std::fmt::Write;

use anyhow::Result;

use crate::build::{Program, Settings, Unit};
use crate::syntax::Span;
use crate::tools::Tools;
use crate::workspace::Form;

/// Reads the candidate's number from the front of stdin, past std's buffer.
const CHOOSE: &str = r#"
fn choice() -> String {
    let mut number = [0; 5];
    std::io::Read::read_exact(&mut std::fs::File::open("/dev/fd/0").unwrap(), &mut number).unwrap();
    String::from_utf8_lossy(&number).into()
}"#;

/// A program that runs whichever of its members the input begins by naming.
pub struct CandidateCrate {
    pub program: Program,
    /// The indices of the sources that compiled.
    pub members: Vec<usize>,
}

pub struct Packer<'a> {
    pub tools: &'a Tools,
    pub form: &'a Form,
    pub settings: Settings,
}

/// What goes before an input to have it run by one member.
pub fn prefix(member: usize) -> Vec<u8> {
    format!("{member:04} ").into_bytes()
}

impl Packer<'_> {
    /// Builds all of `members` that compile. That is one pack, unless rustc blames no place.
    ///
    /// A failed build stops after its type check, so the first attempt costs no more than one.
    pub fn build(&self, sources: &[&str], mut members: Vec<usize>) -> Result<Vec<CandidateCrate>> {
        while !members.is_empty() {
            let (text, places) = self.lay_out(sources, &members);
            let errors = match self.tools.builder.build_once(
                &Unit::whole(&text),
                self.settings,
                &self.tools.cancel,
            )? {
                Ok(program) => return Ok(vec![CandidateCrate { program, members }]),
                Err(rejection) => rejection.errors,
            };
            let starts: Vec<_> =
                errors.iter().flat_map(|e| &e.span).map(|span| span.start).collect();
            let mut is_sound =
                places.iter().map(|place| !starts.iter().any(|at| place.contains(at)));
            members.retain(|_| is_sound.next() == Some(true));
            if members.len() == places.len() {
                if members.len() == 1 {
                    break;
                }
                let rest = members.split_off(members.len() / 2);
                let mut packs = self.build(sources, members)?;
                packs.extend(self.build(sources, rest)?);
                return Ok(packs);
            }
        }
        Ok(Vec::new())
    }

    /// The crate's text, and the place of each member in it.
    fn lay_out(&self, sources: &[&str], members: &[usize]) -> (String, Vec<Span>) {
        let (mut text, mut arms, mut places) = (String::new(), String::new(), Vec::new());
        for &member in members {
            let source = sources[member].replace("crate::", &format!("crate::m{member}::"));
            let (start, unit) = (text.len(), Unit::answer(&source, self.form));
            let entry = "pub fn golf_entry() { let _ = main(); }";
            let _ = writeln!(text, "mod m{member} {{\n{}\n{entry} }}", unit.text());
            let _ = write!(arms, "\"{member:04}\" => m{member}::golf_entry(),");
            places.push(start..text.len());
        }
        let _ =
            write!(text, "{CHOOSE}\nfn main() {{ match choice().trim() {{ {arms} _ => {{}} }} }}");
        (text, places)
    }
}
