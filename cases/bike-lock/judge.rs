//! Accepts either direction for a wheel that is five clicks from its goal.
//!
//! The two ways round share no state but their ends, and the choice on one wheel changes nothing
//! on another. So each tied wheel is settled alone: it goes the way that the output shows more of.
//! That recovers a right output exactly, and is not misled by a wrong one's missing or extra lines.

/// The digit that each wheel shows.
type Combination = [u8; 3];

/// What one click adds to a digit, modulo ten.
const UP: u8 = 1;
const DOWN: u8 = 9;

/// The right output nearest to `output`, which may be any text at all.
pub fn nearest(input: &str, expected: &str, output: &str) -> String {
    if output == expected {
        return expected.to_owned();
    }
    let mut words = input.split_ascii_whitespace().map(combination);
    let (Some(Some(mut state)), Some(Some(goal))) = (words.next(), words.next()) else {
        return expected.to_owned();
    };
    let shown = states_shown(output);
    let mut nearest = String::with_capacity(expected.len());
    push_line(&mut nearest, state);
    for wheel in 0..3 {
        let way = |click| turn(state, wheel, goal[wheel], click);
        let evidence = |click| way(click).filter(|&state| shown[number(state)]).count();
        let click = match (10 + goal[wheel] - state[wheel]) % 10 {
            5 if evidence(DOWN) > evidence(UP) => DOWN,
            ..=5 => UP,
            _ => DOWN,
        };
        way(click).for_each(|state| push_line(&mut nearest, state));
        state[wheel] = goal[wheel];
    }
    nearest
}

/// The state after each click of one wheel, until it shows `goal`.
fn turn(
    mut state: Combination,
    wheel: usize,
    goal: u8,
    click: u8,
) -> impl Iterator<Item = Combination> {
    std::iter::from_fn(move || {
        (state[wheel] != goal).then(|| {
            state[wheel] = (state[wheel] + click) % 10;
            state
        })
    })
}

/// For each of the thousand states, whether some line of `output` shows it.
fn states_shown(output: &str) -> [bool; 1000] {
    let mut shown = [false; 1000];
    for state in output.lines().filter_map(combination) {
        shown[number(state)] = true;
    }
    shown
}

/// The digits of a text that holds exactly three. A badly spelled state still tells the direction.
fn combination(text: &str) -> Option<Combination> {
    let mut digits = text.bytes().filter(u8::is_ascii_digit).map(|byte| byte - b'0');
    let combination = [digits.next()?, digits.next()?, digits.next()?];
    digits.next().is_none().then_some(combination)
}

fn number(state: Combination) -> usize {
    state.iter().fold(0, |number, &digit| number * 10 + usize::from(digit))
}

fn push_line(text: &mut String, state: Combination) {
    text.extend(state.map(|digit| char::from(b'0' + digit)));
    text.push('\n');
}

#[cfg(test)]
mod tests {
    use super::*;

    const TIE: &str = "200 701\n";
    const TIE_UP: &str = "200 300 400 500 600 700 701";
    const TIE_DOWN: &str = "200 100 000 900 800 700 701";

    fn lines(states: &str) -> String {
        states.split(' ').map(|state| format!("{state}\n")).collect()
    }

    #[test]
    fn three_ties_have_eight_right_outputs() {
        let right_output = |downs: usize| {
            let way = |wheel: usize| if (downs >> wheel) & 1 == 1 { "98765" } else { "12345" };
            let mut output = String::from("000\n");
            output.extend(way(0).chars().map(|digit| format!("{digit}00\n")));
            output.extend(way(1).chars().map(|digit| format!("5{digit}0\n")));
            output.extend(way(2).chars().map(|digit| format!("55{digit}\n")));
            output
        };
        for output in (0..8).map(right_output) {
            assert_eq!(nearest("000 555\n", &right_output(0), &output), output);
        }
    }

    #[test]
    fn the_long_way_round_is_never_right() {
        let expected = lines("000 001 002 003 004");
        let output = lines("000 009 008 007 006 005 004");
        assert_eq!(nearest("000 004\n", &expected, &output), expected);
        let expected = lines("000 009 008 007 006");
        let output = lines("000 001 002 003 004 005 006");
        assert_eq!(nearest("000 006\n", &expected, &output), expected);
    }

    #[test]
    fn a_flawed_output_keeps_its_direction() {
        let missing_lines = lines("100 900 800 700");
        let misspelled = lines("[2,0,0] [1,0,0] [0,0,0]");
        let untidy = lines(TIE_DOWN).replace('\n', " \r\n");
        for output in [missing_lines, misspelled, untidy] {
            assert_eq!(nearest(TIE, &lines(TIE_UP), &output), lines(TIE_DOWN));
        }
    }

    #[test]
    fn garbage_gets_the_expected_output() {
        let flood = "9".repeat(100_000);
        for output in ["", "\n\n", "\0\u{fffd}é", "١٠٠", "10\n1000\n-1", &flood] {
            assert_eq!(nearest(TIE, &lines(TIE_UP), output), lines(TIE_UP));
        }
    }

    #[test]
    fn an_unreadable_input_gets_the_expected_output() {
        for input in ["", "1 212\n", "123\n"] {
            assert_eq!(nearest(input, "expected", "output"), "expected");
        }
    }
}
