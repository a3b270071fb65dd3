//! A slow, plain account of Rust's expressions, which shares no code with the search: trees, types
//! inferred from the top down, and the machine's own arithmetic.

use std::fmt;
use std::rc::Rc;

use golf_expr::IntType;

pub const NAMES: [&str; 2] = ["a", "b"];

const ARITHMETIC: [&str; 10] = ["*", "/", "%", "+", "-", "<<", ">>", "&", "^", "|"];
const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];
const LOGIC: [&str; 2] = ["&&", "||"];

#[derive(Debug)]
pub enum Formula {
    Literal(i128),
    Variable(usize),
    Unary(&'static str, Rc<Formula>),
    Binary(&'static str, Rc<Formula>, Rc<Formula>),
}

use Formula::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// By the compiler.
    Refused,
    Panicked,
}

impl Formula {
    fn level(&self) -> u8 {
        match self {
            Binary("||", ..) => 0,
            Binary("&&", ..) => 1,
            Binary("|", ..) => 3,
            Binary("^", ..) => 4,
            Binary("&", ..) => 5,
            Binary("<<" | ">>", ..) => 6,
            Binary("+" | "-", ..) => 7,
            Binary("*" | "/" | "%", ..) => 8,
            Binary(..) => 2,
            _ => 9,
        }
    }

    pub fn is_truth(&self) -> bool {
        self.level() <= 2
    }

    /// Whether a variable decides the type of the whole.
    fn is_typed(&self) -> bool {
        match self {
            Literal(_) => false,
            Variable(_) => true,
            Unary(_, operand) | Binary("<<" | ">>", operand, _) => operand.is_typed(),
            Binary(_, left, right) => left.is_typed() || right.is_typed(),
        }
    }

    fn is_constant(&self) -> bool {
        match self {
            Literal(_) => true,
            Variable(_) => false,
            Unary(_, operand) => operand.is_constant(),
            Binary(_, left, right) => left.is_constant() && right.is_constant(),
        }
    }

    /// The value where the variables are `row`, of type `given`. A truth is 0 or 1.
    pub fn value(&self, given: IntType, row: &[i128]) -> Result<i128, Fault> {
        self.value_as(given, given, row)
    }

    fn value_as(&self, own: IntType, given: IntType, row: &[i128]) -> Result<i128, Fault> {
        let alone = |typed| if typed { given } else { IntType::I32 };
        let (symbol, left, right) = match self {
            Literal(value) => return Ok(*value),
            Variable(index) => return Ok(row[*index]),
            Unary("-", _) if !own.is_signed() => return Err(Fault::Refused),
            Unary("-", operand) => ("-", &Literal(0), &**operand),
            Unary(_, operand) => ("^", &Literal(-1), &**operand),
            Binary(symbol, left, right) => (*symbol, &**left, &**right),
        };
        let is_shift = matches!(symbol, "<<" | ">>");
        let own = if self.is_truth() { alone(left.is_typed() || right.is_typed()) } else { own };
        let right_type = if is_shift { alone(right.is_typed()) } else { own };
        let (a, b) = (left.value_as(own, given, row), right.value_as(right_type, given, row));
        let bad_constant = b.is_ok_and(|b| match symbol {
            "/" | "%" => b == 0,
            _ => is_shift && !(0..own.bits().into()).contains(&b),
        });
        if [a, b].contains(&Err(Fault::Refused)) || bad_constant && right.is_constant() {
            return Err(Fault::Refused);
        }
        match native(own, symbol, a?, b?) {
            Some((_, true)) | None if self.is_constant() => Err(Fault::Refused),
            Some((value, _)) => Ok(value),
            None => Err(Fault::Panicked),
        }
    }
}

/// The result, and whether it overflowed.
fn native(int_type: IntType, symbol: &str, a: i128, b: i128) -> Option<(i128, bool)> {
    macro_rules! compute {
        ($($signed:pat, $bits:pat => $word:ty),*) => {
            match (int_type.is_signed(), int_type.bits()) {$(
                ($signed, $bits) => {
                    let (x, y) = (a as $word, b as $word);
                    let (value, overflowed) = match symbol {
                        "+" => x.overflowing_add(y),
                        "-" => x.overflowing_sub(y),
                        "*" => x.overflowing_mul(y),
                        "/" => (x.checked_div(y)?, false),
                        "%" => (x.checked_rem(y)?, false),
                        "<<" => (x.wrapping_shl(b as u32), false),
                        ">>" => (x.wrapping_shr(b as u32), false),
                        "&" | "&&" => (x & y, false),
                        "|" | "||" => (x | y, false),
                        "^" => (x ^ y, false),
                        "<" => ((x < y).into(), false),
                        "<=" => ((x <= y).into(), false),
                        ">" => ((x > y).into(), false),
                        ">=" => ((x >= y).into(), false),
                        "==" => ((x == y).into(), false),
                        _ => ((x != y).into(), false),
                    };
                    Some((value as i128, overflowed))
                }
            )*}
        };
    }
    compute!(false, 8 => u8, false, 16 => u16, false, 32 => u32, false, 64 => u64, false, _ => u128,
             true, 8 => i8, true, 16 => i16, true, 32 => i32, true, 64 => i64, true, _ => i128)
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let operand = |tree: &Formula, level| {
            if tree.level() < level { format!("({tree})") } else { tree.to_string() }
        };
        match self {
            Literal(value) => write!(f, "{value}"),
            Variable(index) => f.write_str(NAMES[*index]),
            Unary(symbol, only) => write!(f, "{symbol}{}", operand(only, 9)),
            Binary(symbol, left, right) => {
                let left = operand(left, self.level() + u8::from(COMPARISONS.contains(symbol)));
                let right = operand(right, self.level() + 1);
                let space = if *symbol == "<" && right.starts_with('-') { " " } else { "" };
                write!(f, "{left}{symbol}{space}{right}")
            }
        }
    }
}

/// Every tree over `a` of at most `max_length` bytes, with its length.
pub fn every_tree(max_literal: i128, max_length: usize) -> Vec<(usize, Rc<Formula>)> {
    let mut by_length = vec![Vec::new(); max_length + 1];
    let mut fresh: Vec<_> = (0..=max_literal).map(Literal).chain([Variable(0)]).collect();
    // Each round files the last round's trees, and builds those of `length` bytes before brackets.
    for length in 2..=max_length + 1 {
        for tree in fresh.drain(..) {
            if let Some(trees) = by_length.get_mut(tree.to_string().len()) {
                trees.push(Rc::new(tree));
            }
        }
        if length > max_length {
            break;
        }
        for only in by_length[length - 1].iter().filter(|only| !only.is_truth()) {
            fresh.extend(["-", "!"].map(|symbol| Unary(symbol, only.clone())));
        }
        for symbol in ARITHMETIC.into_iter().chain(COMPARISONS).chain(LOGIC) {
            let fits = |tree: &&Rc<Formula>| tree.is_truth() == LOGIC.contains(&symbol);
            let room = length - symbol.len();
            for left_length in 1..room {
                for left in by_length[left_length].iter().filter(fits) {
                    let rights = by_length[room - left_length].iter().filter(fits);
                    fresh.extend(rights.map(|right| Binary(symbol, left.clone(), right.clone())));
                }
            }
        }
    }
    let lengths = by_length.into_iter().enumerate();
    lengths.flat_map(|(length, trees)| trees.into_iter().map(move |tree| (length, tree))).collect()
}

/// An integer or a comparison over `a` and `b`, with `leaves` leaves.
pub fn random_tree(rng: &mut fastrand::Rng, int_type: IntType, leaves: usize) -> Rc<Formula> {
    let symbols: &[_] = if rng.u8(..4) == 0 { &COMPARISONS } else { &ARITHMETIC };
    random_from(rng, int_type, leaves, symbols)
}

fn random_from(
    rng: &mut fastrand::Rng,
    int_type: IntType,
    leaves: usize,
    symbols: &[&'static str],
) -> Rc<Formula> {
    let tree = Rc::new(match (leaves, rng.u8(..5)) {
        (1, 0) => Literal(rng.i128(10..100)),
        (1, 1 | 2) => Literal(rng.i128(0..10)),
        (1, _) => Variable(rng.usize(..NAMES.len())),
        _ => {
            let split = rng.usize(1..leaves);
            let [left, right] =
                [split, leaves - split].map(|part| random_from(rng, int_type, part, &ARITHMETIC));
            Binary(symbols[rng.usize(..symbols.len())], left, right)
        }
    });
    match rng.u8(..16) {
        _ if tree.is_truth() => tree,
        0 => Rc::new(Unary("!", tree)),
        1 if int_type.is_signed() => Rc::new(Unary("-", tree)),
        _ => tree,
    }
}
