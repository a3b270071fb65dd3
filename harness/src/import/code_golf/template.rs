//! The part of Go's template language in which code.golf writes its statements.

use std::fmt;

use anyhow::{Context, Result, bail, ensure};
use golf_judge::workspace::MAX_SOURCE;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};

/// Of `if` and `range`, and of brackets.
const DEEPEST: usize = 16;

/// What a template may ask about its hole.
pub struct Fields<'a> {
    pub name: &'a str,
    pub answer: &'a str,
    /// A JSON object.
    pub data: Option<&'a str>,
}

enum GoTemplatePart<'a> {
    Text(&'a str),
    Show(&'a str),
    If { condition: &'a str, then: Vec<GoTemplatePart<'a>>, otherwise: Vec<GoTemplatePart<'a>> },
    Range { list: &'a str, body: Vec<GoTemplatePart<'a>> },
}

/// The HTML that `template` gives. The error is the end of a sentence.
pub fn expand(template: &str, fields: &Fields) -> Result<String> {
    let entries: OrderedObject = (serde_json::from_str(fields.data.unwrap_or("{}")).ok())
        .context("its data is not a JSON object")?;
    let answer = fields.answer.trim_end_matches('\n');
    let dot = json!({"Name": fields.name, "Answer": answer, "DataMap": entries.0});
    let (nodes, end) = parse(&mut { template }, 0)?;
    ensure!(end.is_empty(), "its template has a stray `{end}`");
    let mut html = String::new();
    render(&nodes, &dot, &mut html)?;
    Ok(html)
}

/// The nodes up to an `else` or an `end`, and that action, which is empty at the end of the text.
fn parse<'a>(rest: &mut &'a str, depth: usize) -> Result<(Vec<GoTemplatePart<'a>>, &'a str)> {
    ensure!(depth <= DEEPEST, "its template is nested too deeply");
    let mut nodes = Vec::new();
    while let Some((text, after)) = rest.split_once("{{") {
        let (action, after) = after.split_once("}}").context("its template lacks a `}}`")?;
        // A dash beside the braces takes away the whitespace on its side.
        nodes.push(GoTemplatePart::Text(if action.starts_with('-') {
            text.trim_end()
        } else {
            text
        }));
        *rest = if action.ends_with('-') { after.trim_start() } else { after };
        let action = action.trim_matches('-').trim();
        match action.split_once(char::is_whitespace).unwrap_or((action, "")) {
            ("else" | "end", _) => return Ok((nodes, action)),
            ("if", condition) => nodes.push(parse_if(condition, rest, depth + 1)?),
            ("range", list) => {
                nodes.push(GoTemplatePart::Range { list, body: parse_to_end(rest, depth + 1)? })
            }
            _ => nodes.push(GoTemplatePart::Show(action)),
        }
    }
    nodes.push(GoTemplatePart::Text(std::mem::take(rest)));
    Ok((nodes, ""))
}

fn parse_if<'a>(
    condition: &'a str,
    rest: &mut &'a str,
    depth: usize,
) -> Result<GoTemplatePart<'a>> {
    let (then, end) = parse(rest, depth)?;
    let otherwise = match (end, end.strip_prefix("else if ")) {
        ("end", _) => Vec::new(),
        ("else", _) => parse_to_end(rest, depth)?,
        (_, Some(condition)) => vec![parse_if(condition, rest, depth + 1)?],
        _ => bail!("its template lacks an `end`"),
    };
    Ok(GoTemplatePart::If { condition, then, otherwise })
}

fn parse_to_end<'a>(rest: &mut &'a str, depth: usize) -> Result<Vec<GoTemplatePart<'a>>> {
    let (nodes, end) = parse(rest, depth)?;
    ensure!(end == "end", "its template lacks an `end`");
    Ok(nodes)
}

fn render(nodes: &[GoTemplatePart], dot: &Value, html: &mut String) -> Result<()> {
    let value = |mut expression| evaluate(&mut expression, dot, 0);
    for node in nodes {
        match node {
            GoTemplatePart::Text(text) => *html += text,
            GoTemplatePart::Show(expression) => {
                let value = value(*expression)?;
                let text = value.as_str().map_or_else(|| value.to_string(), String::from);
                *html += &text.replace('&', "&amp;").replace('<', "&lt;");
            }
            GoTemplatePart::If { condition, then, otherwise } => {
                render(if is_true(&value(condition)?) { then } else { otherwise }, dot, html)?
            }
            GoTemplatePart::Range { list, body } => {
                let list = value(list)?;
                let items = list.as_array().context("its template ranges over what is no list")?;
                items.iter().try_for_each(|item| render(body, item, html))?
            }
        }
        ensure!(html.len() as u64 <= MAX_SOURCE.0, "it is larger than {MAX_SOURCE}");
    }
    Ok(())
}

/// A value, or a function and its arguments, up to a closing bracket or the end.
fn evaluate(rest: &mut &str, dot: &Value, depth: usize) -> Result<Value> {
    ensure!(depth <= DEEPEST, "its template is nested too deeply");
    let (mut function, mut arguments) = ("", Vec::new());
    loop {
        let text = rest.trim_start();
        let word = text.split([' ', '\t', '\n', ')']).next().unwrap_or_default();
        *rest = &text[word.len()..];
        match text.chars().next() {
            None | Some(')') => break,
            Some('(') => {
                *rest = &text[1..];
                arguments.push(evaluate(rest, dot, depth + 1)?);
                *rest = rest.strip_prefix(')').context("its template lacks a `)`")?;
            }
            Some('"') => {
                let mut strings = serde_json::Deserializer::from_str(text).into_iter();
                arguments.push(strings.next().and_then(Result::ok).context("a quote is open")?);
                *rest = &text[strings.byte_offset()..];
            }
            Some('.') => {
                let field = if word == "." { Some(dot) } else { dot.get(&word[1..]) };
                arguments.push(field.with_context(|| format!("it uses `{word:.20}`"))?.clone());
            }
            _ => match word.parse::<u64>() {
                Ok(number) => arguments.push(number.into()),
                Err(_) if function.is_empty() && arguments.is_empty() => function = word,
                Err(_) => bail!("it uses `{word:.20}`"),
            },
        }
    }
    Ok(match (function, &arguments[..]) {
        ("", [value]) => value.clone(),
        ("eq", [first, others @ ..]) => others.contains(first).into(),
        ("ne", [a, b]) => (a != b).into(),
        ("not", [value]) => (!is_true(value)).into(),
        ("or", values) => values.iter().any(is_true).into(),
        ("and", values) => values.iter().all(is_true).into(),
        ("hasPrefix", [Value::String(text), Value::String(end)]) => text.starts_with(end).into(),
        ("hasSuffix", [Value::String(text), Value::String(end)]) => text.ends_with(end).into(),
        ("index", [list, at]) if at.is_u64() => list[at.as_u64().unwrap_or(0) as usize].clone(),
        _ => bail!("it uses `{function:.20}`"),
    })
}

fn is_true(value: &Value) -> bool {
    ![json!(null), json!(false), json!(0), json!(""), json!([])].contains(value)
}

/// A JSON object as a list of `Key` and `Value`, in the order in which it was written.
struct OrderedObject(Vec<Value>);

impl<'de> Deserialize<'de> for OrderedObject {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for OrderedObject {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some((key, value)) = map.next_entry::<String, Value>()? {
            self.0.push(json!({"Key": key, "Value": value}));
        }
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIELDS: Fields = Fields {
        name: "Odd (Long)",
        answer: "1<2\n",
        data: Some(r#"{"z": [1, "a"], "b": [2, "c"]}"#),
    };

    #[test]
    fn conditions_ranges_and_dashes_work_as_in_go() {
        for (template, html) in [
            ("{{ .Name }}: {{.Answer}}", "Odd (Long): 1&lt;2"),
            (r#"a {{- if hasSuffix .Name "(Long)" }} b {{ else }} c {{ end -}} d"#, "a b d"),
            (r#"{{if eq .Name "x"}}1{{else if or (eq 1 2) (not "")}}2{{else}}3{{end}}"#, "2"),
            ("{{ range .DataMap }}{{ .Key }}={{ index .Value 1 }} {{ end }}", "z=a b=c "),
        ] {
            assert_eq!(expand(template, &FIELDS).unwrap(), html);
        }
    }

    #[test]
    fn what_is_not_understood_is_refused() {
        let deep = ["{{if 1}}".repeat(9999), format!("{{{{{}}}}}", "(".repeat(9999))];
        let bad = ["{{ .Other }}", "{{ len .Name }}", "{{ if 1 }}", "{{ end }}", "{{", "{{ \"a }}"];
        for template in deep.iter().map(String::as_str).chain(bad) {
            assert!(expand(template, &FIELDS).is_err(), "{template:.20}");
        }
    }
}
